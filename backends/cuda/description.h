/// Finds the GPUs, or the reason why there are none, without creating a context on any.
#pragma once

#include "core/protocol/messages.h"

namespace layerbench::cuda {

Description describe();

/// CUDA's number for the id of a device that describe() lists.
int deviceNumber(const std::string& id);

/// bf16 and TF32.
bool hasAmpereTypes(int device);
/// The size of its L2 cache.
std::int64_t cacheBytesOf(int device);

} // namespace layerbench::cuda
