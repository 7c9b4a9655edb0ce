/// Captures launches into a CUDA Graph.
#pragma once

#include "backends/cuda/device/context.h"

#include <functional>

namespace layerbench::cuda {

/// Returns a function that queues the same work with one launch. The context has to outlive it.
std::function<void()> recordGraph(const Context& context, const std::function<void()>& launches);

} // namespace layerbench::cuda
