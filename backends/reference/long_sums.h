/// Which results and gradients of an op are sums of many terms, whose rounding error grows with their number.
#pragma once

#include "backends/reference/kernels.h"

#include <optional>

namespace layerbench::reference {

/// Describes each element of one tensor.
struct LongSum
{
    double terms = 1;
    double typicalSize = 0; ///< that terms with random signs add up to; zero where the sums themselves show it
    /// Libraries keep some sums in bf16 or f16. Those of products, means, norms and softmax they keep in f32.
    bool mayBeInHalfType = true;
};

std::optional<LongSum> longSumOfOutput(const Op& op, const OpData& data);
std::optional<LongSum> longSumOfGradient(const Op& op, const OpData& data, std::size_t operand);

} // namespace layerbench::reference
