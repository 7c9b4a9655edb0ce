/// The files that a run reads or starts, which none of its outputs may replace.
#pragma once

#include "core/artifacts/artifact_layout.h"
#include "core/workers/backends.h"

namespace layerbench {

/// The workers' programs and scripts, and the users' functions.
QStringList filesOf(const Workers& workers);

/// What a replay of these contenders' folders reads, and the other artifacts of their cases.
QStringList artifactsAround(const QStringList& contenderFolders);

/// Throws InputError if writing the artifacts would replace or remove one of the inputs.
void requireNoInput(const ArtifactLayout& layout, const QStringList& inputs);

} // namespace layerbench
