/// Finds the fastest of several calls that do the same work, by timing them at set-up.
#pragma once

#include "backends/cuda/device/context.h"

namespace layerbench::cuda {

/// Gives its position. Each has run before. A later one must be faster by more than the timing's noise, so that near
/// ties go to the first. The time to queue a call counts only where the context does not replay its launches.
std::size_t fastestOf(const Context& context, std::span<const std::function<void()>> calls);

} // namespace layerbench::cuda
