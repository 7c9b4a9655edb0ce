/// Queues the unary kernels on a stream.
#pragma once

#include "backends/cuda/unary_threads.h"

#include <cuda_runtime_api.h>

namespace layerbench::cuda {

/// The backward kernel when `arrays` has an output gradient, and the forward kernel otherwise.
[[nodiscard]] cudaError_t launchUnary(UnaryFunction function, UnaryArrays arrays, cudaStream_t stream);

} // namespace layerbench::cuda
