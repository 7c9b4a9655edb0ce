/// Finds the patterns in samples that make one figure misleading.
#pragma once

#include "core/stats/summary.h"

namespace layerbench {

/// The last round's time over the first's, along the trend of the rounds' medians. Nothing unless that trend is both
/// significant and beyond 10%.
std::optional<double> driftOf(std::span<const Samples> rounds);

struct Humps
{
    double low = 0;  ///< the median of the faster group
    double high = 0; ///< and of the slower
    double highShare = 0;
};

/// Nothing unless there are two groups of a fifth of the samples at least, over 10% apart, with a clear valley between.
std::optional<Humps> humpsOf(std::span<const Samples> rounds);

} // namespace layerbench
