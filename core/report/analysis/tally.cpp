#include "core/report/analysis/tally.h"

#include "core/report/data/labels.h"
#include "core/report/data/origins.h"

#include <algorithm>

namespace layerbench {
namespace {

/// The rivals of one verdict that count in means, by name.
using NamedRivals = std::pair<const Verdict*, std::map<std::string, std::size_t>>;

/// The very ratio that the tables show for this pair.
double ratioOf(std::span<const Result> results, const Verdict& verdict, std::size_t first, std::size_t second)
{
    if (first == verdict.best && second == verdict.runnerUp)
        return verdict.comparison.ratio;
    if (first == verdict.runnerUp && second == verdict.best)
        return 1 / verdict.comparison.ratio;
    return compareRivals(results[first], results[second]).value().ratio;
}

std::optional<MeanRatio> meanRatio(std::span<const Result> results, const std::vector<NamedRivals>& cases,
                                   const std::string& first, const std::string& second)
{
    std::vector<double> ratios;
    for (const auto& [verdict, byName] : cases) {
        if (byName.contains(first) && byName.contains(second))
            ratios.push_back(ratioOf(results, *verdict, byName.at(first), byName.at(second)));
    }
    if (ratios.empty())
        return std::nullopt;
    const double ratio = geometricMean(ratios);
    const auto count = static_cast<int>(ratios.size());
    return ratio >= 1 ? MeanRatio{first, second, ratio, count} : MeanRatio{second, first, 1 / ratio, count};
}

void countAllButWins(Tally& tally, const Comparison& comparison)
{
    tally.same += comparison.outcome == Outcome::Same ? 1 : 0;
    tally.undecided += comparison.outcome == Outcome::Undecided ? 1 : 0;
    tally.unpaired += comparison.isPaired ? 0 : 1;
    if (comparison.doubt)
        ++tally.doubts[*comparison.doubt];
}

} // namespace

bool countsInMeans(const Result& result)
{
    return !timesOwnCode(result) && !result.isAllDisturbed() && !result.isDisputed();
}

std::string rivalName(std::span<const Result> results, const ContenderLabels& labels, const Verdict& verdict,
                      std::size_t rival, Naming naming)
{
    const Contender& contender = results[rival].contender;
    const bool alone = results[verdict.best].contender.backend == results[verdict.runnerUp].contender.backend;
    if (naming == Naming::ForPeople)
        return alone ? labels.of(contender) : backendTitle(contender.backend);
    return alone ? contender.backend + '/' + contender.device + '/' + contender.mode : contender.backend;
}

Tally tallyOf(std::span<const Result> results, std::span<const Verdict> verdicts, Naming naming)
{
    const ContenderLabels labels(results);
    const auto nameOf = [&](const Verdict& verdict, std::size_t index) {
        return rivalName(results, labels, verdict, index, naming);
    };

    Tally tally;
    std::map<std::string, int> wins;
    std::vector<NamedRivals> cases;
    for (const Verdict& verdict : verdicts) {
        std::map<std::string, std::size_t> byName;
        for (const std::size_t rival : verdict.rivals) {
            wins.try_emplace(nameOf(verdict, rival));
            tally.ownResults += timesOwnCode(results[rival]) ? 1 : 0;
            if (countsInMeans(results[rival]))
                byName[nameOf(verdict, rival)] = rival;
        }
        cases.emplace_back(&verdict, std::move(byName));
        if (verdict.comparison.outcome == Outcome::Winner)
            ++(timesOwnCode(results[verdict.best]) ? tally.ownWins : wins[nameOf(verdict, verdict.best)]);
        countAllButWins(tally, verdict.comparison);
    }
    tally.wins.assign(wins.begin(), wins.end());
    std::ranges::stable_sort(tally.wins, std::greater(), &std::pair<std::string, int>::second);
    for (std::size_t other = 1; other < tally.wins.size(); ++other) {
        if (std::optional<MeanRatio> ratio = meanRatio(results, cases, tally.wins[0].first, tally.wins[other].first))
            tally.meanRatios.push_back(std::move(*ratio));
    }
    return tally;
}

} // namespace layerbench
