/// Verdicts in plain words.
#pragma once

#include "core/report/analysis/verdicts.h"

namespace layerbench {

/// For a table's cell: "Fastest by 1.42×", "1.42× slower", "Same", "Undecided", "Undecided: busy machine".
std::string standingTitle(const Standing& standing);

/// "Undecided: busy machine".
std::string doubtTitle(Doubt doubt);

/// "1.38–1.47×"; empty when there is no interval.
std::string intervalText(const Comparison& comparison);

/// "oneDNN is 1.42× as fast as Eigen (95% interval 1.38–1.47×)."
std::string standingSentence(std::span<const Result> results, std::size_t index, const Standing& standing);

/// Sums up the verdicts in which one of the `shown` results takes part. Empty when there is none.
std::string summarySentence(std::span<const Result> results, std::span<const std::size_t> shown);

} // namespace layerbench
