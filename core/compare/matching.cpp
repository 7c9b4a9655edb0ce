#include "core/compare/matching.h"

#include "core/compare/case_identity.h"
#include "core/compare/repetitions.h"
#include "core/report/analysis/tally.h"

#include <algorithm>
#include <set>
#include <utility>

namespace layerbench {
namespace {

/// One contender on one case and pass, with its repetitions.
struct Candidate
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

using Candidates = std::vector<Candidate>;
using CandidatesByCase = std::map<std::pair<std::string, Pass>, Candidates>;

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

/// A GPU's number says only where it sits in its machine.
Contender onAnyGpu(Contender contender)
{
    if (isGpu(contender.device))
        contender.device = everyGpu;
    return roughly(std::move(contender));
}

std::string titleWithFile(const Result& result)
{
    return titleWithoutHash(result) + '\n' + fileOfCase(result);
}

CandidatesByCase candidatesOf(const Report& report, std::span<const std::size_t> shown, const std::string& source)
{
    CandidatesByCase byCase;
    for (const std::size_t index : shown) {
        const Result& result = report.results[index];
        if (result.contender.source != source)
            continue;
        Candidates& candidates = byCase[{result.caseTitle(), result.pass}];
        auto candidate = std::ranges::find_if(candidates, [&](const Candidate& each) {
            return each.result->contender == result.contender && each.result->status == result.status &&
                   each.result->isTimed() == result.isTimed();
        });
        if (candidate == candidates.end())
            candidate = candidates.insert(candidate, {index, &result});
        if (result.isTimed())
            candidate->repetitions.add(result);
    }
    return byCase;
}

/// The baseline's candidates and the other source's, for each case and pass that both have.
std::vector<std::array<Candidates*, 2>> commonCases(CandidatesByCase& bases, CandidatesByCase& others)
{
    std::vector<std::array<Candidates*, 2>> pairs;
    std::set<const Candidates*> paired;
    const auto exactTitle = +[](const Result& result) { return result.caseTitle(); };
    for (const auto titleOf : {exactTitle, titleWithFile, titleWithoutHash}) {
        std::map<CandidatesByCase::key_type, std::array<std::vector<Candidates*>, 2>> groups;
        for (CandidatesByCase* side : {&bases, &others}) {
            for (auto& [key, candidates] : *side) {
                if (!paired.contains(&candidates))
                    groups[{titleOf(*candidates[0].result), key.second}]
                        .at(side == &bases ? 0 : 1)
                        .push_back(&candidates);
            }
        }
        for (const auto& [key, sides] : groups) {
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

    SourceComparison compare(CandidatesByCase bases, CandidatesByCase others) &&
    {
        for (const auto& [base, other] : commonCases(bases, others)) {
            if (m_comparison.matching == Matching::BestAgainstBest) {
                pairBest(*base, *other);
            } else {
                pairAlike(*base, *other, exactly);
                pairAlike(*base, *other, roughly);
                pairAlike(*base, *other, onAnyGpu);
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
    std::optional<Match> matchOf(const Candidate& base, const Candidate& other) const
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
        match.isInMean = BackendId::of(base.result->contender.backend).library ==
                             BackendId::of(other.result->contender.backend).library ||
                         (countsInMeans(*base.result) && countsInMeans(*other.result));
        return match;
    }

    void pairUp(Candidate& base, Candidate& other)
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
    void pairAlike(Candidates& bases, Candidates& others, Contender (*likeness)(Contender))
    {
        std::map<Contender, std::array<std::vector<Candidate*>, 2>> groups;
        for (Candidates* side : {&bases, &others}) {
            for (Candidate& candidate : *side) {
                if (!candidate.isTaken)
                    groups[likeness(candidate.result->contender)].at(side == &bases ? 0 : 1).push_back(&candidate);
            }
        }
        // A folder of reports may hold one contender twice, once with a time and once without.
        const auto isOneContender = [](const std::vector<Candidate*>& side) {
            return !side.empty() && std::ranges::all_of(side, [&](const Candidate* each) {
                return each->result->contender == side[0]->result->contender;
            });
        };
        for (const auto& [contender, sides] : groups) {
            if (!std::ranges::all_of(sides, isOneContender))
                continue;
            pairUp(*std::ranges::min(sides[0], {}, &Candidate::rank),
                   *std::ranges::min(sides[1], {}, &Candidate::rank));
            for (Candidate* twin : sides[0]) {
                if (!std::exchange(twin->isTaken, true))
                    m_comparison.unmatched.push_back(twin->index); // but not missing
            }
        }
    }

    void pairBest(Candidates& bases, Candidates& others)
    {
        for (Candidates* side : {&bases, &others}) {
            for (Candidate& candidate : *side)
                candidate.isTaken = true;
        }
        pairUp(*std::ranges::min_element(bases, {}, &Candidate::rank),
               *std::ranges::min_element(others, {}, &Candidate::rank));
    }

    void addLeftovers(const CandidatesByCase& bases, const CandidatesByCase& others)
    {
        const auto likenessOf = [&](const Result& result) {
            const bool isAnyContender = m_comparison.matching == Matching::BestAgainstBest;
            return std::tuple(titleWithoutHash(result), result.pass,
                              isAnyContender ? Contender() : onAnyGpu(result.contender));
        };
        std::set<std::tuple<std::string, Pass, Contender>> likenesses;
        for (const Candidate* candidate : untakenOf(others)) {
            m_comparison.unmatched.push_back(candidate->index);
            likenesses.insert(likenessOf(*candidate->result));
        }
        for (const Candidate* candidate : untakenOf(bases)) {
            m_comparison.unmatched.push_back(candidate->index);
            m_comparison.counterparts.push_back(
                {candidate->index, std::nullopt, likenesses.contains(likenessOf(*candidate->result))});
        }
    }

    static std::vector<const Candidate*> untakenOf(const CandidatesByCase& byCase)
    {
        std::vector<const Candidate*> untaken;
        for (const auto& [key, candidates] : byCase) {
            for (const Candidate& candidate : candidates) {
                if (!candidate.isTaken)
                    untaken.push_back(&candidate);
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

std::pair<bool, double> badnessOf(const Comparison& comparison)
{
    return {changeOf(comparison) == Change::Slower, comparison.ratio};
}

ReportComparison compareSources(const Report& report, std::span<const std::size_t> shown, const std::string& baseline,
                                Matching matching)
{
    if (report.sources.empty())
        return {};
    const bool isKnown = std::ranges::count(report.sources, baseline, &Report::name) > 0;
    ReportComparison comparison{isKnown ? baseline : report.sources.front().name};
    const CandidatesByCase bases = candidatesOf(report, shown, comparison.baseline);
    for (const Report& source : report.sources) {
        if (source.name == comparison.baseline)
            continue;
        const CandidatesByCase others = candidatesOf(report, shown, source.name);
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
