#include "core/run/extra_rounds.h"

#include "core/planning/estimates.h"
#include "core/planning/selection/selection.h"
#include "core/report/analysis/verdicts.h"
#include "core/report/explanations/variant_gate.h"
#include "core/run/continuation.h"
#include "core/stats/student_t.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace layerbench {
namespace {

constexpr int lastAutomaticLook = 4;
/// Extra rounds may take this many times as long as the planned ones, or a few seconds in any case. Likely ties
/// get only those seconds.
constexpr double extraTimeShare = 1.5;
/// Beside other programs every round takes about twice as long, and that comes out of the same budget.
constexpr double busyExtraTimeShare = 0.1;
constexpr Seconds leastExtraTime(5);

/// A gate has to answer, so it gets more of both. It needs nothing but its own answer.
constexpr int lastGateLook = 5;
constexpr double gateTimeShare = 7;
constexpr Seconds leastGateTime(60);
/// A time may be set against that of another run, which needs it as precise as a verdict's ratio. Short runs on a
/// machine that wanders spend those few seconds on it too, for up to so many rounds.
constexpr double preciseTime = 1.015;
constexpr int roundsForPrecision = 20;

int roundsAfterAnotherLook(const Result& result)
{
    // A later look needs a higher confidence, so a few more rounds would not narrow the interval at all.
    constexpr int fewestAdded = 5;
    constexpr int mostAdded = 40;
    const auto rounds = static_cast<int>(result.rounds.size());
    return std::max(result.plannedRounds, rounds + std::clamp(rounds, fewestAdded, mostAdded));
}

/// Adds up what rounds cost. Each round starts each of its contenders once, however many cases it has.
class Bill
{
public:
    Seconds priceOf(const Result& result, int rounds, int lastRound) const
    {
        const auto started = m_lastRounds.find(result.contender);
        const int starts = lastRound - (started == m_lastRounds.end() ? lastRound - rounds : started->second);
        return rounds * roundEstimate(result) + std::max(starts, 0) * startEstimate(result.contender);
    }

    void add(const Result& result, int rounds, int lastRound)
    {
        total += priceOf(result, rounds, lastRound);
        m_lastRounds[result.contender] = std::max(m_lastRounds[result.contender], lastRound);
    }

    Seconds total{};

private:
    std::map<Contender, int> m_lastRounds;
};

Comparison compareVariantsOrRivals(const Result& one, const Result& other)
{
    return (one.caseTitle() == other.caseTitle() ? compareRivals : compareVariants)(one, other).value();
}

/// A contrast is decided as a verdict is.
std::vector<Verdict> verdictsAndContrastsOf(const Report& report)
{
    std::vector<Verdict> all = verdictsOf(report.results);
    for (const Contrast& contrast : contrastsOf(report.results, report.allIndices())) {
        if (contrast.between == Between::Quantization) // its two cases take no turns
            continue;
        const auto [best, runnerUp] = contrast.comparison.ratio < 1 ? std::pair(contrast.other, contrast.base)
                                                                    : std::pair(contrast.base, contrast.other);
        all.push_back({best, runnerUp, compareVariantsOrRivals(report.results[best], report.results[runnerUp])});
    }
    return all;
}

bool needsAnotherLook(const Verdict& verdict, std::vector<Result> pair)
{
    const Comparison& comparison = verdict.comparison;
    if (pair[0].look >= lastAutomaticLook || comparison.doubt == Doubt::Disagreement || pair[0].isAllDisturbed() ||
        pair[1].isAllDisturbed())
        return false;
    if (comparison.outcome != Outcome::Winner || pair[0].look > 1)
        return comparison.outcome == Outcome::Undecided;
    // The first look errs ten times as often as the second. A run has many cases, so it stops only at a winner that
    // would stand at the second too.
    pair[0].look = 2;
    return compareVariantsOrRivals(pair[0], pair[1]).outcome != Outcome::Winner;
}

/// A ratio that stays negligible even with most of its standard error added will most likely end as a tie.
bool isLikelyTie(const Result& best, const Result& runnerUp, const Comparison& comparison)
{
    if (!comparison.interval)
        return false;
    const auto rounds = static_cast<int>(std::min(countedRounds(best).size(), countedRounds(runnerUp).size()));
    const double error = std::log(comparison.interval->high / comparison.ratio) /
                         studentCriticalValue(comparison.confidence, std::max(rounds - 1, 1));
    return comparison.ratio * std::exp(0.75 * error) < negligibleRatio;
}

/// A virtual machine may be steady for a few seconds, and a third slower in the next run. Rounds of one state only say
/// nothing of how the case follows the control.
bool isImprecise(const Result& result, bool isVirtualMachine)
{
    const RunTimes times = runTimesOf(result);
    return result.plannedRounds < roundsForPrecision && !times.control.empty() && !times.wasBusy &&
           times.rounds.size() > 1 && (isVirtualMachine || marginOfTime(times.rounds) > preciseTime);
}

/// None at an effort that gets no extra rounds.
int roundsBeforeExtras(const Report& report)
{
    for (const Effort effort : {Effort::Normal, Effort::Thorough}) {
        if (report.effort == effortNames.of(effort))
            return roundsOf(effort);
    }
    return 0;
}

Seconds allowanceFor(Seconds planned, MachineState machine)
{
    return std::max((machine.isBusy ? busyExtraTimeShare : extraTimeShare) * planned, leastExtraTime);
}

/// Gives races another look while the time for that lasts.
class Extension
{
public:
    Extension(Report& report, const Workers& workers, int usualRounds) : m_report(report), m_workers(workers)
    {
        for (const std::size_t index : report.allIndices()) {
            if (const Result& result = report.results[index]; result.isTimed()) {
                races[turnKeyOf(result)].push_back(index);
                usual.add(result, usualRounds, usualRounds);
                if (result.metrics[Metric::Tokens])
                    usualLoading += usualRounds * seedingEstimate(result);
                m_extra.add(result, std::max(result.plannedRounds - usualRounds, 0), result.plannedRounds);
            }
        }
    }

    /// Of the race that the result is in, unless all extra rounds together would then take longer than `limit`.
    void extend(const Result& member, Seconds limit)
    {
        const std::vector<std::size_t>& race = races.at(turnKeyOf(member));
        if (m_report.results[race[0]].hasWork())
            return;
        Bill raised = m_extra;
        for (const std::size_t index : race) {
            const Result& result = m_report.results[index];
            const int rounds = roundsAfterAnotherLook(result);
            raised.add(result, rounds - result.plannedRounds, rounds);
        }
        // A resumed run may lack the model or the function of a case that had all its rounds.
        const auto isPossible = [&](std::size_t index) {
            return canContinue(m_report, m_report.results[index], m_workers);
        };
        if (raised.total > limit || !std::ranges::all_of(race, isPossible))
            return;
        m_extra = std::move(raised);
        for (const std::size_t index : race) {
            planAnotherLook(m_report.results[index]);
            extended.push_back(index);
        }
    }

    /// All that take turns get their rounds together, so that any two of them stay paired.
    std::map<TurnKey, std::vector<std::size_t>> races;
    Bill usual;
    /// The part of that which loads a language model's weights. Extra rounds would load them all again, so it counts
    /// against their time.
    Seconds usualLoading{};
    std::vector<std::size_t> extended;

private:
    Report& m_report;
    const Workers& m_workers;
    Bill m_extra;
};

std::vector<std::size_t> planForGate(Report& report, const Workers& workers, const VariantGate& gate)
{
    Extension extension(report, workers, roundsOf(Effort::Normal));
    for (const Contrast& contrast : gate.open) {
        if (const Result& base = report.results[contrast.base]; base.look < lastGateLook)
            extension.extend(base, std::max(gateTimeShare * extension.usual.total, leastGateTime));
    }
    return extension.extended;
}

} // namespace

void planAnotherLook(Result& result)
{
    result.plannedRounds = roundsAfterAnotherLook(result);
    ++result.look;
}

std::vector<std::size_t> planExtraRounds(Report& report, const Workers& workers, MachineState machine)
{
    if (const std::optional<VariantGate> gate = variantGateOf(report))
        return planForGate(report, workers, *gate);
    const int usualRounds = roundsBeforeExtras(report);
    if (usualRounds == 0)
        return {};
    Extension extension(report, workers, usualRounds);
    const Seconds allowance = allowanceFor(extension.usual.total - 2 * extension.usualLoading, machine);

    const auto lookAgain = [&](auto&& candidates, Outcome outcome, Seconds limit) {
        for (const Verdict& verdict : candidates) {
            const Result& best = report.results[verdict.best];
            const Result& runnerUp = report.results[verdict.runnerUp];
            if (verdict.comparison.outcome == outcome && needsAnotherLook(verdict, {best, runnerUp}))
                extension.extend(best, isLikelyTie(best, runnerUp, verdict.comparison) ? leastExtraTime : limit);
        }
    };
    // Where time is short, the winners that are not yet sure come first, since a false one does most harm. It would be
    // among the narrowest. They get only half of the time at first: if there are that many, nearly all are true.
    // Of the undecided, the largest differences matter most, and are decided soonest.
    std::vector<Verdict> verdicts = verdictsAndContrastsOf(report);
    std::ranges::stable_sort(verdicts, {}, [](const Verdict& verdict) { return verdict.comparison.ratio; });
    lookAgain(verdicts, Outcome::Winner, std::max(allowance / 2, leastExtraTime));
    lookAgain(verdicts | std::views::reverse, Outcome::Undecided, allowance);
    lookAgain(verdicts, Outcome::Winner, allowance);
    for (const auto& [key, race] : extension.races) {
        if (!report.results[race[0]].hasWork() && std::ranges::any_of(race, [&](std::size_t index) {
                return isImprecise(report.results[index], machine.isVirtual);
            }))
            extension.extend(report.results[race[0]], leastExtraTime);
    }
    return extension.extended;
}

} // namespace layerbench
