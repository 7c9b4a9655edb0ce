#include "core/compare/matching.h"

#include "core/compare/repetitions.h"
#include "core/report/analysis/tally.h"

#include <QRegularExpression>

#include <algorithm>
#include <set>
#include <utility>

namespace layerbench {
namespace {

/// One contender on one case and pass, with its repetitions.
struct Entrant
{
    std::size_t index = 0;
    const Result* result = nullptr;
    Repetitions repetitions;
    bool isTaken = false;

    bool ran() const { return result->status == Status::Ok; }
    double time() const
    {
        return result->isTimed() ? repetitions.time() : 1e9 / *result->metrics[Metric::ExamplesPerSecond];
    }
    /// The fastest comes first; without one, a fault, which is worth telling.
    auto rank() const
    {
        return std::tuple(!result->isTimed(), !hasFigure(*result), !isFault(result->status),
                          hasFigure(*result) ? time() : 0);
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

/// The case of a model or a function, whatever its file holds just now.
std::string titleWithoutHash(const Result& result)
{
    static const QRegularExpression hash(R"(\A[^#(@]+\K#[0-9a-f]+)");
    if (result.isImported() || result.caseText.find('#') == std::string::npos)
        return result.caseTitle();
    return QString::fromStdString(result.caseTitle()).remove(hash).toStdString();
}

/// Many models are called "sequential", and only their files' names tell them apart.
std::string titleWithFile(const Result& result)
{
    return titleWithoutHash(result) + '\n' + (result.model ? result.model->fileName : result.function);
}

std::string exactTitle(const Result& result)
{
    return result.caseTitle();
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
            return each.result->contender == result.contender && each.result->status == result.status &&
                   each.result->isTimed() == result.isTimed();
        });
        if (entrant == entrants.end())
            entrant = entrants.insert(entrant, {index, &result});
        if (result.isTimed())
            entrant->repetitions.add(result);
    }
    return workloads;
}

/// The baseline's entrants and the other source's, for each case and pass that both have.
std::vector<std::array<Entrants*, 2>> commonWorkloads(Workloads& bases, Workloads& others)
{
    std::vector<std::array<Entrants*, 2>> pairs;
    std::set<const Entrants*> paired;
    for (const auto titleOf : {exactTitle, titleWithFile, titleWithoutHash}) {
        std::map<Workloads::key_type, std::array<std::vector<Entrants*>, 2>> groups;
        for (Workloads* side : {&bases, &others}) {
            for (auto& [workload, entrants] : *side) {
                if (!paired.contains(&entrants))
                    groups[{titleOf(*entrants[0].result), workload.second}]
                        .at(side == &bases ? 0 : 1)
                        .push_back(&entrants);
            }
        }
        for (const auto& [workload, sides] : groups) {
            if (sides[0].size() == 1 && sides[1].size() == 1) {
                pairs.push_back({sides[0][0], sides[1][0]});
                paired.insert({sides[0][0], sides[1][0]});
            }
        }
    }
    return pairs;
}

/// Between two machines or thread counts, the control's times differ by what is being compared, and not by drift.
bool sharesControl(const Report& report, const Result& base, const Result& other)
{
    const auto model = [&](const Result& result) {
        const Machine& machine = report.sourceOf(result).machine;
        return std::tie(machine.processor, machine.architecture, machine.logicalCores, result.contender.threads);
    };
    return model(base) == model(other);
}

/// Sets one source against the baseline in one way.
class Matcher
{
public:
    Matcher(const Report& report, const std::string& source, Matching matching)
        : m_report(report), m_comparison{source, matching}
    {
    }

    SourceComparison compare(Workloads bases, Workloads others) &&
    {
        for (const auto& [base, other] : commonWorkloads(bases, others)) {
            if (m_comparison.matching == Matching::BestAgainstBest) {
                pairBest(*base, *other);
            } else {
                pairAlike(*base, *other, exactly);
                pairAlike(*base, *other, roughly);
            }
        }
        addLeftovers(bases, others);
        std::ranges::sort(m_comparison.matches, {}, &Match::base);
        std::ranges::sort(m_comparison.counterparts, {}, &Counterpart::base);
        std::ranges::sort(m_comparison.broken);
        std::ranges::sort(m_comparison.unmatched);
        std::vector<double> ratios;
        for (const Match& match : m_comparison.matches) {
            if (match.isInMean)
                ratios.push_back(match.comparison.ratio);
        }
        if (!ratios.empty())
            m_comparison.geometricMean = geometricMean(ratios);
        return std::move(m_comparison);
    }

private:
    std::optional<Match> matchOf(const Entrant& base, const Entrant& other) const
    {
        if (!hasFigure(*base.result) || !hasFigure(*other.result) || base.result->isTimed() != other.result->isTimed())
            return std::nullopt;
        Match match{base.index, other.index, base.time(), other.time()};
        if (base.repetitions.hasRounds() && other.repetitions.hasRounds()) {
            match.comparison =
                base.repetitions.comparedWith(other.repetitions, sharesControl(m_report, *base.result, *other.result));
            match.leastRatio = other.repetitions.range().low / base.repetitions.range().high;
        } else if (base.result->isTimed()) {
            match = matchOfSummaries(base.index, *base.result->stats, other.index, *other.result->stats);
        } else {
            match.comparison.ratio = match.otherTime / match.baseTime;
        }
        match.isEdited = base.result->caseText != other.result->caseText;
        match.isInMean = libraryName(base.result->contender.backend) == libraryName(other.result->contender.backend) ||
                         (countsInMeans(*base.result) && countsInMeans(*other.result));
        return match;
    }

    void pairUp(Entrant& base, Entrant& other)
    {
        base.isTaken = other.isTaken = true;
        m_comparison.counterparts.push_back({base.index, other.index});
        if (const std::optional<Match> match = matchOf(base, other))
            m_comparison.matches.push_back(*match);
        else if (base.ran() && isFault(other.result->status))
            m_comparison.broken.push_back(other.index);
        else
            m_comparison.unmatched.insert(m_comparison.unmatched.end(), {base.index, other.index});
    }

    /// Pairs the contenders that are alone in being alike in this way, so that no pair is a guess.
    void pairAlike(Entrants& bases, Entrants& others, Contender (*likeness)(Contender))
    {
        std::map<Contender, std::array<std::vector<Entrant*>, 2>> groups;
        for (Entrants* side : {&bases, &others}) {
            for (Entrant& entrant : *side) {
                if (!entrant.isTaken)
                    groups[likeness(entrant.result->contender)].at(side == &bases ? 0 : 1).push_back(&entrant);
            }
        }
        // A folder of reports may hold one contender twice, once with a time and once without.
        const auto isOneContender = [](const std::vector<Entrant*>& side) {
            return !side.empty() && std::ranges::all_of(side, [&](const Entrant* each) {
                return each->result->contender == side[0]->result->contender;
            });
        };
        for (const auto& [contender, sides] : groups) {
            if (!std::ranges::all_of(sides, isOneContender))
                continue;
            pairUp(*std::ranges::min(sides[0], {}, &Entrant::rank), *std::ranges::min(sides[1], {}, &Entrant::rank));
            for (Entrant* twin : sides[0]) {
                if (!std::exchange(twin->isTaken, true))
                    m_comparison.unmatched.push_back(twin->index); // but not missing
            }
        }
    }

    void pairBest(Entrants& bases, Entrants& others)
    {
        for (Entrants* side : {&bases, &others}) {
            for (Entrant& entrant : *side)
                entrant.isTaken = true;
        }
        pairUp(*std::ranges::min_element(bases, {}, &Entrant::rank),
               *std::ranges::min_element(others, {}, &Entrant::rank));
    }

    void addLeftovers(const Workloads& bases, const Workloads& others)
    {
        const auto likenessOf = [&](const Result& result) {
            const bool isAnyContender = m_comparison.matching == Matching::BestAgainstBest;
            return std::tuple(titleWithoutHash(result), result.pass,
                              isAnyContender ? Contender() : roughly(result.contender));
        };
        std::set<std::tuple<std::string, Pass, Contender>> candidates;
        for (const Entrant* entrant : untakenOf(others)) {
            m_comparison.unmatched.push_back(entrant->index);
            candidates.insert(likenessOf(*entrant->result));
        }
        for (const Entrant* entrant : untakenOf(bases)) {
            m_comparison.unmatched.push_back(entrant->index);
            m_comparison.counterparts.push_back(
                {entrant->index, std::nullopt, candidates.contains(likenessOf(*entrant->result))});
        }
    }

    static std::vector<const Entrant*> untakenOf(const Workloads& workloads)
    {
        std::vector<const Entrant*> untaken;
        for (const auto& [workload, entrants] : workloads) {
            for (const Entrant& entrant : entrants) {
                if (!entrant.isTaken)
                    untaken.push_back(&entrant);
            }
        }
        return untaken;
    }

    const Report& m_report;
    SourceComparison m_comparison;
};

} // namespace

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
    return comparison.interval || comparison.doubt ? Change::Undecided : Change::Unrepeated;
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
        const auto compare = [&](Matching way) { return Matcher(report, source.name, way).compare(bases, others); };
        SourceComparison one = compare(isAutomatic ? Matching::ByContender : matching);
        if (isAutomatic && one.matches.empty() && one.broken.empty()) {
            if (SourceComparison best = compare(Matching::BestAgainstBest);
                !best.matches.empty() || !best.broken.empty()) {
                best.counterparts = std::move(one.counterparts);
                one = std::move(best);
            }
        }
        comparison.others.push_back(std::move(one));
    }
    return comparison;
}

} // namespace layerbench
