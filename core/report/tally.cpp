#include "core/report/tally.h"

#include "core/report/labels.h"

#include <algorithm>
#include <map>

namespace layerbench {
namespace {

/// The time of each entrant on one case, by name.
using Times = std::map<std::string, double>;

std::optional<MeanRatio> meanRatio(const std::vector<Times>& cases, const std::string& first, const std::string& second)
{
    std::vector<double> ratios;
    for (const Times& times : cases) {
        if (times.contains(first) && times.contains(second))
            ratios.push_back(times.at(second) / times.at(first));
    }
    if (ratios.empty())
        return std::nullopt;
    const double ratio = geometricMean(ratios);
    const auto count = static_cast<int>(ratios.size());
    return ratio >= 1 ? MeanRatio{first, second, ratio, count} : MeanRatio{second, first, 1 / ratio, count};
}

} // namespace

Tally tallyOf(std::span<const Result> results, std::span<const Verdict> verdicts, Naming naming)
{
    const ContenderLabels labels(results);
    const auto nameOf = [&](const Verdict& verdict, std::size_t index) {
        const Contender& contender = results[index].contender;
        const bool alone = results[verdict.best].contender.backend == results[verdict.runnerUp].contender.backend;
        if (naming == Naming::ForPeople)
            return alone ? labels.of(contender) : backendTitle(contender.backend);
        return alone ? contender.backend + '/' + contender.device + '/' + contender.mode : contender.backend;
    };

    Tally tally;
    std::map<std::string, int> wins;
    std::vector<Times> cases;
    for (const Verdict& verdict : verdicts) {
        Times& times = cases.emplace_back();
        for (const std::size_t entrant : verdict.entrants) {
            times[nameOf(verdict, entrant)] = results[entrant].stats->median;
            wins.try_emplace(nameOf(verdict, entrant));
        }
        const Outcome outcome = verdict.comparison.outcome;
        if (outcome == Outcome::Winner)
            ++wins[nameOf(verdict, verdict.best)];
        else
            ++(outcome == Outcome::Same ? tally.same : tally.undecided);
    }
    tally.wins.assign(wins.begin(), wins.end());
    std::ranges::stable_sort(tally.wins, std::greater(), &std::pair<std::string, int>::second);
    for (std::size_t other = 1; other < tally.wins.size(); ++other) {
        if (std::optional<MeanRatio> ratio = meanRatio(cases, tally.wins[0].first, tally.wins[other].first))
            tally.meanRatios.push_back(std::move(*ratio));
    }
    return tally;
}

} // namespace layerbench
