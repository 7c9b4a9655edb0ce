/// Who is fastest over all cases.
#pragma once

#include "core/report/analysis/verdicts.h"
#include "core/report/data/labels.h"

#include <map>

namespace layerbench {

/// The mean of the ratios between two rivals, over the cases on which the results of both count.
struct MeanRatio
{
    std::string faster;
    std::string slower;
    double ratio = 1; ///< geometric
    int cases = 0;
};

/// Rivals are named by backend, or by contender where one backend ran alone.
/// Each verdict is one of `wins`, `ownWins`, `same` and `undecided`.
struct Tally
{
    std::vector<std::pair<std::string, int>> wins; ///< the most first
    int ownWins = 0;                               ///< by LayerBench's own code, which wins for no library
    int same = 0;
    int undecided = 0;
    std::map<Doubt, int> doubts;       ///< of the undecided, those with a known cause
    int unpaired = 0;                  ///< verdicts whose contenders took no turns
    int ownResults = 0;                ///< rivals that time LayerBench's own code
    std::vector<MeanRatio> meanRatios; ///< the rival with the most wins against each other one
};

/// Whether its time says something of its library: it is not our own code's, not that of a disputed answer, and not
/// from disturbed rounds alone.
bool countsInMeans(const Result& result);

enum class Naming { ForScripts, ForPeople };
/// What a tally calls one of a verdict's rivals.
std::string rivalName(std::span<const Result> results, const ContenderLabels& labels, const Verdict& verdict,
                      std::size_t rival, Naming naming);

Tally tallyOf(std::span<const Result> results, std::span<const Verdict> verdicts, Naming naming);

} // namespace layerbench
