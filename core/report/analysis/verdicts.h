/// Who is fastest on each case.
#pragma once

#include "core/report/data/result.h"
#include "core/stats/comparison.h"

namespace layerbench {

/// Results race each other if they have one source, case, pass, data type and thread count. It views the result.
using RaceKey = std::tuple<std::string_view, std::string_view, std::string_view, Pass, std::string_view, int>;
RaceKey raceKeyOf(const Result& result);
/// Other tools' contenders take no turns, so their rounds make no pairs.
bool takesPartInVerdicts(const Result& result);

/// Of one race. `best` and `runnerUp` index the results.
struct Verdict
{
    std::size_t best = 0;
    std::size_t runnerUp = 0;
    Comparison comparison;           ///< the runner-up's time over the best's
    std::vector<std::size_t> rivals; ///< each backend's best result, or all of a backend that ran alone; fastest first
};

/// In the order of the results. Only timed results take part, so a wrong one never wins.
std::vector<Verdict> verdictsOf(std::span<const Result> results);

/// The second's time over the first's, as a verdict would give it. Nothing if one of them takes part in no verdict.
std::optional<Comparison> compareRivals(const Result& first, const Result& second);

/// How one result stands: the best against the runner-up, and every other against the best.
struct Standing
{
    bool isBest = false;
    std::size_t rival = 0;
    Comparison comparison; ///< the slower one's time over the faster one's
};

/// One per result; nothing for a result that has no rival.
std::vector<std::optional<Standing>> standingsOf(std::span<const Result> results);

/// The verdicts and the standings, for the cost of one of them.
struct Ranking
{
    explicit Ranking(std::span<const Result> results);

    std::vector<Verdict> verdicts;
    std::vector<std::optional<Standing>> standings;
};

/// The best result of each undecided verdict.
std::vector<std::size_t> undecidedResults(std::span<const std::optional<Standing>> standings);

} // namespace layerbench
