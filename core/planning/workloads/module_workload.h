/// The user's own PyTorch modules as workloads: FILE.py:NAME, and .pt2 files.
#pragma once

#include "core/planning/workloads/workload.h"

namespace layerbench {

FileKind moduleKind();

/// Whether this is a program that torch.export has saved, by its name.
bool isExportedProgram(const QString& path);

} // namespace layerbench
