#include "core/report/analysis/verdicts.h"

#include "core/report/analysis/warnings.h"
#include "core/report/data/groups.h"

#include <algorithm>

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
            if (takesPartInVerdicts(results[index]))
                m_rounds[index] = roundMedians(results[index].rounds);
        }
    }

    Comparison compare(std::size_t first, std::size_t second) const
    {
        const Result& one = m_results[first];
        const Result& other = m_results[second];
        const int look = std::max(one.looksSoFar(), other.looksSoFar());
        const std::optional<Comparison> undisturbed = compareUndisturbed(first, second, look);
        Comparison comparison = undisturbed ? *undisturbed : comparePaired(m_rounds[first], m_rounds[second], look);
        comparison.isPaired = one.tookTurns && other.tookTurns;

        const bool wasBusy = !one.disturbedRounds.empty() || !other.disturbedRounds.empty();
        if (one.isDisputed() || other.isDisputed())
            comparison.doubt = Doubt::Disagreement;
        else if (!undisturbed || (wasBusy && comparison.outcome == Outcome::Undecided))
            comparison.doubt = Doubt::Busy;
        // The medians are also of the rounds that only one of the two has.
        const bool isContradicted = comparison.outcome == Outcome::Winner &&
                                    (comparison.ratio > 1) != (other.stats->median > one.stats->median);
        if (comparison.doubt || isContradicted)
            comparison.outcome = Outcome::Undecided;
        return comparison;
    }

private:
    /// Nothing if no such rounds are left.
    std::optional<Comparison> compareUndisturbed(std::size_t first, std::size_t second, int look) const
    {
        const Result& one = m_results[first];
        const Result& other = m_results[second];
        if (one.isAllDisturbed() || other.isAllDisturbed())
            return std::nullopt;
        if (!one.tookTurns || !other.tookTurns)
            return compareUnpaired(runTimesOf(one).rounds, runTimesOf(other).rounds, look);
        std::vector<Samples> ones;
        std::vector<Samples> others;
        for (std::size_t round = 0; round < std::min(one.rounds.size(), other.rounds.size()); ++round) {
            if (!one.isDisturbed(round) && !other.isDisturbed(round)) {
                ones.push_back(m_rounds[first][round]);
                others.push_back(m_rounds[second][round]);
            }
        }
        return ones.empty() ? std::nullopt : std::optional(comparePaired(ones, others, look));
    }

    std::span<const Result> m_results;
    std::vector<std::vector<Samples>> m_rounds;
};

/// The timed results that are compared with each other, the fastest first.
std::vector<Indices> rankedRaces(std::span<const Result> results)
{
    Groups<RaceKey, Indices> races;
    for (std::size_t index = 0; index < results.size(); ++index) {
        if (takesPartInVerdicts(results[index]))
            races.of(raceKeyOf(results[index])).push_back(index);
    }
    for (Indices& race : races.values)
        std::ranges::stable_sort(race, {}, [&](std::size_t index) { return results[index].stats->median; });
    return std::move(races.values);
}

std::optional<Verdict> verdictOf(std::span<const Result> results, const Contest& contest, const Indices& race)
{
    Indices rivals;
    const auto backendOf = [&](std::size_t index) -> const std::string& { return results[index].contender.backend; };
    for (const std::size_t index : race) {
        if (std::ranges::count(rivals, backendOf(index), backendOf) == 0)
            rivals.push_back(index);
    }
    if (rivals.size() == 1)
        rivals = race;
    if (rivals.size() == 1)
        return std::nullopt;

    // Where one has more rounds than the other, the rounds that they share decide.
    if (contest.compare(rivals[0], rivals[1]).ratio < 1)
        std::swap(rivals[0], rivals[1]);
    return Verdict{rivals[0], rivals[1], contest.compare(rivals[0], rivals[1]), rivals};
}

} // namespace

bool takesPartInVerdicts(const Result& result)
{
    return result.isTimed() && !result.rounds.empty() && !result.isImported() && !mayBeFolded(result);
}

RaceKey raceKeyOf(const Result& result)
{
    return {result.contender.source,   result.caseText,         result.caseDetail, result.pass,
            result.contender.dataType, result.contender.threads};
}

std::vector<Verdict> verdictsOf(std::span<const Result> results)
{
    std::vector<Verdict> verdicts;
    const Contest contest(results);
    for (const Indices& race : rankedRaces(results)) {
        if (std::optional<Verdict> verdict = verdictOf(results, contest, race))
            verdicts.push_back(std::move(*verdict));
    }
    return verdicts;
}

std::optional<Comparison> compareRivals(const Result& first, const Result& second)
{
    if (!takesPartInVerdicts(first) || !takesPartInVerdicts(second))
        return std::nullopt;
    return Contest(std::array{first, second}).compare(0, 1);
}

std::vector<std::optional<Standing>> standingsOf(std::span<const Result> results)
{
    return Ranking(results).standings;
}

Ranking::Ranking(std::span<const Result> results) : standings(results.size())
{
    const Contest contest(results);
    for (const Indices& race : rankedRaces(results)) {
        const std::optional<Verdict> verdict = verdictOf(results, contest, race);
        if (!verdict)
            continue;
        for (const std::size_t index : race) {
            standings[index] = index == verdict->best
                                   ? Standing{true, verdict->runnerUp, verdict->comparison}
                                   : Standing{false, verdict->best, contest.compare(verdict->best, index)};
        }
        verdicts.push_back(*verdict);
    }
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

} // namespace layerbench
