#include "core/report/verdicts.h"

#include "core/report/labels.h"
#include "core/report/warnings.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace layerbench {
namespace {

using Indices = std::vector<std::size_t>;

/// The results, each with its rounds cut down to their medians, which is all that a comparison reads of them.
class Contest
{
public:
    explicit Contest(std::span<const Result> results) : m_results(results), m_rounds(results.size())
    {
        for (std::size_t index = 0; index < results.size(); ++index) {
            // Other tools' contenders take no turns, so their rounds make no pairs.
            if (results[index].isTimed() && !results[index].isImported() && !mayBeFolded(results[index]))
                m_rounds[index] = roundMedians(results[index].rounds);
        }
    }

    std::span<const Result> results() const { return m_results; }
    /// Empty for a result that takes no part.
    std::span<const Samples> roundsOf(std::size_t index) const { return m_rounds[index]; }

    Comparison compare(std::size_t first, std::size_t second) const
    {
        return comparePaired(m_rounds[first], m_rounds[second],
                             std::max(m_results[first].looksSoFar(), m_results[second].looksSoFar()));
    }

private:
    std::span<const Result> m_results;
    std::vector<std::vector<Samples>> m_rounds;
};

/// The timed results that are compared with each other, the fastest first.
std::vector<Indices> rankedRaces(const Contest& contest)
{
    const std::span<const Result> results = contest.results();
    std::map<std::tuple<std::string_view, std::string_view, Pass, std::string_view, int>, std::size_t> positions;
    std::vector<Indices> races;
    std::vector<double> times(results.size());
    for (std::size_t index = 0; index < results.size(); ++index) {
        const Result& result = results[index];
        if (contest.roundsOf(index).empty())
            continue;
        times[index] = typicalTime(contest.roundsOf(index));
        const auto [position, isNew] = positions.try_emplace({result.contender.source, result.caseText, result.pass,
                                                              result.contender.dataType, result.contender.threads},
                                                             races.size());
        if (isNew)
            races.emplace_back();
        races[position->second].push_back(index);
    }
    for (Indices& race : races)
        std::ranges::stable_sort(race, {}, [&](std::size_t index) { return times[index]; });
    return races;
}

std::optional<Verdict> verdictOf(const Contest& contest, const Indices& race)
{
    const std::span<const Result> results = contest.results();
    Indices entrants;
    const auto backendOf = [&](std::size_t index) -> const std::string& { return results[index].contender.backend; };
    for (const std::size_t index : race) {
        if (std::ranges::count(entrants, backendOf(index), backendOf) == 0)
            entrants.push_back(index);
    }
    if (entrants.size() == 1)
        entrants = race;
    if (entrants.size() == 1)
        return std::nullopt;

    // Where one has more rounds than the other, the rounds that they share decide.
    if (contest.compare(entrants[0], entrants[1]).ratio < 1)
        std::swap(entrants[0], entrants[1]);
    return Verdict{entrants[0], entrants[1], contest.compare(entrants[0], entrants[1]), entrants};
}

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

std::vector<Verdict> verdictsOf(std::span<const Result> results)
{
    std::vector<Verdict> verdicts;
    const Contest contest(results);
    for (const Indices& race : rankedRaces(contest)) {
        if (std::optional<Verdict> verdict = verdictOf(contest, race))
            verdicts.push_back(std::move(*verdict));
    }
    return verdicts;
}

std::vector<std::optional<Standing>> standingsOf(std::span<const Result> results)
{
    std::vector<std::optional<Standing>> standings(results.size());
    const Contest contest(results);
    for (const Indices& race : rankedRaces(contest)) {
        const std::optional<Verdict> verdict = verdictOf(contest, race);
        if (!verdict)
            continue;
        for (const std::size_t index : race) {
            standings[index] = index == verdict->best
                                   ? Standing{true, verdict->runnerUp, verdict->comparison}
                                   : Standing{false, verdict->best, contest.compare(verdict->best, index)};
        }
    }
    return standings;
}

std::vector<std::size_t> undecidedResults(std::span<const std::optional<Standing>> standings)
{
    std::vector<std::size_t> undecided;
    for (std::size_t index = 0; index < standings.size(); ++index) {
        const std::optional<Standing>& standing = standings[index];
        if (standing && standing->isBest && standing->comparison.outcome == Outcome::Undecided)
            undecided.push_back(index);
    }
    return undecided;
}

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
            times[nameOf(verdict, entrant)] = typicalTime(results[entrant].rounds);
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
