/// Verdicts in plain words.
#pragma once

#include "core/report/analysis/verdicts.h"

namespace layerbench {

/// Stands before the figure of a result that has won its race.
inline constexpr auto winnerMark = "★";

/// For a table's cell: "Fastest by 1.42×", "1.42× slower", "Same", "Undecided", "Undecided: busy machine".
std::string standingTitle(const Standing& standing);

/// "Undecided: busy machine".
std::string doubtTitle(Doubt doubt);

/// "1.38–1.47×"; empty when there is no interval.
std::string intervalText(const Comparison& comparison);

/// "oneDNN is 1.42× as fast as Eigen (95% interval 1.38–1.47×)."
std::string standingSentence(std::span<const Result> results, std::size_t index, const Standing& standing);

/// The `shown` results but for the layers of a model among them, which were timed only for its breakdown.
std::vector<std::size_t> withoutModelParts(std::span<const Result> results, std::span<const std::size_t> shown);
/// Those in which one of the `shown` results takes part.
std::vector<Verdict> verdictsAbout(std::vector<Verdict> verdicts, std::span<const std::size_t> shown);
/// Who won first, and then by how much and what that leaves out. Nothing without a verdict.
std::vector<std::string> summarySentences(std::span<const Result> results, const std::vector<Verdict>& verdicts);
/// Sums up the verdicts about the `shown` results; for a model, without its layers. Empty when there is none.
std::string summarySentence(std::span<const Result> results, std::span<const std::size_t> shown);

} // namespace layerbench
