/// Errors as large as those that a contender's rounding makes, in seeded directions. The judge adds them to a second
/// run, and sees how far that moves the answer.
#pragma once

#include "backends/reference/kernels.h"
#include "backends/reference/long_sums.h"

namespace layerbench::reference {

/// To an op's result, or to the gradient of that.
void addRounding(const Op& op, std::span<double> numbers, DataType type, std::uint64_t seed);

/// To a recurrent op's state after one step.
void addStateRounding(std::span<double> state, DataType type, std::uint64_t seed);

/// To sums, as if their terms had been added one by one. The error stays far below that of an overflow or of a sum
/// that has stopped growing, so those remain wrong.
void addSumRounding(std::span<double> sums, const LongSum& sum, DataType type, std::uint64_t seed);

/// To the sums behind a norm's statistics, given what a plain loop in single precision makes of them. That can be far
/// more than chance would give: after a ReLU half of the terms are equal, and all of those round the same way.
void addStatisticsRounding(std::span<double> sums, std::span<const float> plainSums, Index terms);

} // namespace layerbench::reference
