/// The user's own Python functions as workloads.
#pragma once

#include "core/planning/workloads/workload.h"

namespace layerbench {

FileKind functionKind();

/// Of a function or a module, which a Python worker loads by itself.
PrepareRequest pythonRequestFor(const FileCase& fileCase);

/// Takes "FILE.py:NAME". Reads the file, but runs nothing of it. Throws InputError.
UserFile findFunction(const QString& typed);

/// The public functions that a Python file defines at its top level, without those that only make inputs.
/// Throws InputError.
std::vector<std::string> functionsIn(const QString& path);

} // namespace layerbench
