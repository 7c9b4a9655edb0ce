/// Who is fastest over all cases.
#pragma once

#include "core/report/verdicts.h"

namespace layerbench {

/// The mean of the ratios between two entrants, over the cases on which both were timed.
struct MeanRatio
{
    std::string faster;
    std::string slower;
    double ratio = 1; ///< geometric
    int cases = 0;
};

/// Entrants are named by backend, or by contender where one backend ran alone.
struct Tally
{
    std::vector<std::pair<std::string, int>> wins; ///< the most first
    int same = 0;
    int undecided = 0;
    std::vector<MeanRatio> meanRatios; ///< the entrant with the most wins against each other one
};

enum class Naming { ForScripts, ForPeople };
Tally tallyOf(std::span<const Result> results, std::span<const Verdict> verdicts, Naming naming);

} // namespace layerbench
