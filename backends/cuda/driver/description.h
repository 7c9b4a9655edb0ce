/// Finds the GPUs, or the reason why there are none, without creating a context on any.
#pragma once

#include "core/protocol/messages.h"

namespace layerbench::cuda {

Description describe();

/// CUDA's number for the id of a device that describe() lists.
int deviceNumber(const std::string& id);

/// cuDNN compiles some engines with NVRTC, and does not look for it in the toolkit's folder as this program does.
/// Without it, cuDNN has no engine and does not say why.
bool loadRuntimeCompiler();

/// The major number of its compute capability.
int generationOf(int device);
/// The size of its L2 cache.
std::int64_t cacheBytesOf(int device);

} // namespace layerbench::cuda
