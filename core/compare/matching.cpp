#include "core/compare/matching.h"

#include <algorithm>

namespace layerbench {
namespace {

/// One contender on one case and pass, with its repetitions.
struct Entrant
{
    std::size_t index = 0;
    const Result* result = nullptr;
    std::vector<Samples> roundMedians; ///< a round of one sample each: all that a comparison needs of them
    bool isTaken = false;

    bool ran() const { return result->status == Status::Ok; }
    bool hasFigure() const { return result->isTimed() || result->hasThroughputOnly(); }
    double rankingTime() const
    {
        if (!roundMedians.empty())
            return typicalTime(roundMedians);
        return result->isTimed() ? result->stats->typical() : 1e9 / *result->examplesPerSecond;
    }
};

using Entrants = std::vector<Entrant>;
using Workloads = std::map<std::pair<std::string, Pass>, Entrants>;

Contender exactly(Contender contender)
{
    contender.source.clear();
    return contender;
}

/// Machines differ in their default thread count, and runs in their libraries' versions.
Contender roughly(Contender contender)
{
    contender.threads = 0;
    contender.version.clear();
    return exactly(std::move(contender));
}

Workloads workloadsOf(const Report& report, std::span<const std::size_t> shown, const std::string& source)
{
    Workloads workloads;
    for (const std::size_t index : shown) {
        const Result& result = report.results[index];
        if (result.contender.source != source)
            continue;
        Entrants& entrants = workloads[{result.caseTitle(), result.pass}];
        auto entrant = std::ranges::find_if(entrants, [&](const Entrant& each) {
            return each.result->contender == result.contender && each.result->status == result.status;
        });
        if (entrant == entrants.end())
            entrant = entrants.insert(entrant, {index, &result});
        if (result.isTimed())
            std::ranges::move(roundMedians(result.rounds), std::back_inserter(entrant->roundMedians));
    }
    return workloads;
}

std::optional<Match> matchOf(const Entrant& base, const Entrant& other)
{
    if (!base.hasFigure() || !other.hasFigure() || base.result->isTimed() != other.result->isTimed())
        return std::nullopt;
    Match match{base.index, other.index, base.rankingTime(), other.rankingTime()};
    if (!base.roundMedians.empty() && !other.roundMedians.empty()) {
        match.comparison = compareUnpaired(base.roundMedians, other.roundMedians);
        return match;
    }
    if (base.result->isTimed())
        return matchOfSummaries(base.index, *base.result->stats, other.index, *other.result->stats);
    match.comparison.ratio = match.otherTime / match.baseTime;
    return match;
}

void pairUp(Entrant& base, Entrant& other, SourceComparison& comparison)
{
    base.isTaken = other.isTaken = true;
    if (const std::optional<Match> match = matchOf(base, other))
        comparison.matches.push_back(*match);
    else if (base.ran() && isFault(other.result->status))
        comparison.broken.push_back(other.index);
    else
        comparison.unmatched.insert(comparison.unmatched.end(), {base.index, other.index});
}

/// Pairs those that are alone in being alike in this way, so that no pair is a guess.
void pairAlike(Entrants& bases, Entrants& others, Contender (*likeness)(Contender), SourceComparison& comparison)
{
    std::map<Contender, std::array<std::vector<Entrant*>, 2>> groups;
    for (Entrants* side : {&bases, &others}) {
        for (Entrant& entrant : *side) {
            if (!entrant.isTaken)
                groups[likeness(entrant.result->contender)].at(side == &bases ? 0 : 1).push_back(&entrant);
        }
    }
    for (const auto& [contender, sides] : groups) {
        if (sides[0].size() == 1 && sides[1].size() == 1)
            pairUp(*sides[0][0], *sides[1][0], comparison);
    }
}

/// The fastest; without one, a fault, which is worth telling.
Entrant& bestOf(Entrants& entrants)
{
    for (Entrant& entrant : entrants)
        entrant.isTaken = true;
    return *std::ranges::min_element(entrants, {}, [](const Entrant& each) {
        return std::tuple(!each.result->isTimed(), !each.hasFigure(), !isFault(each.result->status),
                          each.hasFigure() ? each.rankingTime() : 0);
    });
}

SourceComparison compareOne(Workloads bases, Workloads others, const std::string& source, Matching matching)
{
    SourceComparison comparison{source, matching};
    for (auto& [workload, entrants] : others) {
        const auto base = bases.find(workload);
        if (base == bases.end())
            continue;
        if (matching == Matching::BestAgainstBest) {
            pairUp(bestOf(base->second), bestOf(entrants), comparison);
            continue;
        }
        pairAlike(base->second, entrants, exactly, comparison);
        pairAlike(base->second, entrants, roughly, comparison);
    }
    for (const Workloads* side : {&bases, &others}) {
        for (const auto& [workload, entrants] : *side) {
            for (const Entrant& entrant : entrants) {
                if (!entrant.isTaken)
                    comparison.unmatched.push_back(entrant.index);
            }
        }
    }
    std::ranges::sort(comparison.matches, {}, &Match::base);
    std::ranges::sort(comparison.broken);
    std::ranges::sort(comparison.unmatched);
    std::vector<double> ratios(comparison.matches.size());
    std::ranges::transform(comparison.matches, ratios.begin(),
                           [](const Match& match) { return match.comparison.ratio; });
    if (!ratios.empty())
        comparison.geometricMean = geometricMean(ratios);
    return comparison;
}

} // namespace

bool Match::isSlowerBy(double percent) const
{
    // The ratio has been through a logarithm, which must not turn "exactly the percentage" into "more".
    return comparison.ratio > (1 + percent / 100) * (1 + 1e-12) &&
           (!comparison.interval || comparison.interval->low > 1);
}

Match matchOfSummaries(std::size_t base, const Summary& baseTimes, std::size_t other, const Summary& otherTimes)
{
    const Statistic statistic =
        baseTimes.has(Statistic::Median) && otherTimes.has(Statistic::Median) ? Statistic::Median : Statistic::Mean;
    Match match{base, other, baseTimes.value(baseTimes.nearestKnown(statistic)),
                otherTimes.value(otherTimes.nearestKnown(statistic))};
    match.comparison.ratio = match.otherTime / match.baseTime;
    return match;
}

Change changeOf(const Comparison& comparison)
{
    if (comparison.outcome == Outcome::Winner)
        return comparison.ratio < 1 ? Change::Faster : Change::Slower;
    if (comparison.outcome == Outcome::Same)
        return Change::Same;
    return comparison.interval ? Change::Undecided : Change::Unrepeated;
}

ReportComparison compareSources(const Report& report, std::span<const std::size_t> shown, const std::string& baseline,
                                Matching matching)
{
    if (report.sources.empty())
        return {};
    const bool isKnown = std::ranges::count(report.sources, baseline, &Report::name) > 0;
    ReportComparison comparison{isKnown ? baseline : report.sources.front().name};
    const Workloads bases = workloadsOf(report, shown, comparison.baseline);
    for (const Report& source : report.sources) {
        if (source.name == comparison.baseline)
            continue;
        const Workloads others = workloadsOf(report, shown, source.name);
        const bool isAutomatic = matching == Matching::Automatic;
        SourceComparison one = compareOne(bases, others, source.name, isAutomatic ? Matching::ByContender : matching);
        if (isAutomatic && one.matches.empty() && one.broken.empty()) {
            if (SourceComparison best = compareOne(bases, others, source.name, Matching::BestAgainstBest);
                !best.matches.empty() || !best.broken.empty())
                one = std::move(best);
        }
        comparison.others.push_back(std::move(one));
    }
    return comparison;
}

} // namespace layerbench
