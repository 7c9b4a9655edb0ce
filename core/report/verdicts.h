/// Who is fastest: on each case, and over all of them.
#pragma once

#include "core/report/result.h"
#include "core/stats/comparison.h"

namespace layerbench {

/// Of one case, pass, data type and thread count. `best` and `runnerUp` index the results.
struct Verdict
{
    std::size_t best = 0;
    std::size_t runnerUp = 0;
    Comparison comparison; ///< the runner-up's time over the best's
    std::vector<std::size_t>
        entrants; ///< each backend's best result, or all of a backend that ran alone; fastest first
};

/// In the order of the results. Only timed results take part, so a wrong one never wins.
std::vector<Verdict> verdictsOf(std::span<const Result> results);

/// How one result stands: the best against the runner-up, and every other against the best.
struct Standing
{
    bool isBest = false;
    std::size_t rival = 0;
    Comparison comparison; ///< the slower one's time over the faster one's
};

/// One per result; nothing for a result that has no rival.
std::vector<std::optional<Standing>> standingsOf(std::span<const Result> results);

/// The best result of each undecided verdict.
std::vector<std::size_t> undecidedResults(std::span<const std::optional<Standing>> standings);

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
