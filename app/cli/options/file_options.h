/// The flags that name the user's own files, with their parameters, sizes and inputs.
#pragma once

#include "app/cli/options/command_line.h"
#include "core/workers/user_file.h"

namespace layerbench {

/// Of --function, and of those --model that are ONNX files or PyTorch modules. Throws InputError.
std::vector<FileSweep> fileSweepsOf(const CommandLine& line);

} // namespace layerbench
