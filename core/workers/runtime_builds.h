/// Other builds of ONNX Runtime that the user names. Each races as an environment, called after its version.
#pragma once

#include "core/workers/backends.h"

namespace layerbench {

/// Takes the library's file, or a folder that has it: an unpacked release, or a conda or Python environment.
/// Throws InputError.
QString findRuntimeLibrary(const QString& typed);

/// Puts them after the built-in one. Whatever is wrong with a build becomes its obstacle.
void addRuntimeBuilds(Workers& workers, const QStringList& typed, const std::stop_token& stop = {});

} // namespace layerbench
