/// Keeps the user's functions, modules and ONNX files in the list from one start to the next.
#pragma once

#include "core/workers/user_file.h"

namespace layerbench {

void saveOwnFiles(const std::vector<FileSweep>& sweeps);
/// The files are not read, so that one stays in the list while its disk is away.
std::vector<FileSweep> savedOwnFiles();

} // namespace layerbench
