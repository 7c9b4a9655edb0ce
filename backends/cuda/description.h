/// Finds the GPUs, or the reason why there are none, without creating a context on any.
#pragma once

#include "core/protocol/messages.h"

namespace layerbench::cuda {

Description describe();

/// CUDA's number for the id of a device that describe() lists.
int deviceNumber(const std::string& id);

} // namespace layerbench::cuda
