#include "core/stats/drift.h"

#include "core/stats/linear_belief.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace layerbench {
namespace {

using Normal = LinearBelief::Normal;

/// What is assumed of a case until its rounds show more. Its time follows each part of the control by a weight.
struct Assumption
{
    double odds;
    double sumSpread; ///< of the sum of the weights, around 1
};
/// Nearly every case follows the machine fully, in a mix of its own. One that sleeps or waits for a device does not.
constexpr std::array assumptions{Assumption{0.95, 0.05}, Assumption{0.05, 1}};
constexpr double weightSpread = 0.35;
/// A handover takes three times as long between some cores as between others, and is a small share of a call.
constexpr Normal handoverWeight{0.05, 0.04 * 0.04};

/// The scatter of the rounds that the control leaves unexplained is tried at these sizes, from 100% down to 0.01%.
constexpr int scatterSteps = 42;
constexpr double scatterStep = 1.25;

/// Rounds that follow each other share what the control does not see of the machine, so up to this many count as one:
/// the full number where the control's own times scatter this much, and fewer on a steadier machine.
constexpr double roundsAlike = 6;
constexpr double fullWander = 0.04;
/// The machine has changed too much if that alone leaves the ratio this uncertain, and more so than noise does.
constexpr double tooUncertain = 1.1;

/// The difference between two states of the machine, in logarithms of time.
struct Step
{
    std::vector<double> control; ///< by part
    double time = 0;
};

struct Evidence
{
    std::vector<Normal> weights; ///< as assumed
    std::vector<double> inSum;   ///< 1 for the weights that sum to 1, else 0
    std::vector<Step> withinRuns;
    Step betweenRuns;
    double variancePerScatter = 0; ///< of the time's step between the runs
};

/// Sets each round against the mean of those before it. Scaled like this, the steps are independent and as noisy as one
/// round (Helmert's contrasts). Gives the mean of all rounds.
Step addSteps(const RunTimes& run, std::span<const std::string> parts, std::vector<Step>& steps)
{
    Step mean{std::vector<double>(parts.size())};
    for (std::size_t round = 0; round < run.rounds.size(); ++round) {
        const auto stepTo = [count = static_cast<double>(round + 1)](double time, double& runningMean) {
            const double step = std::log(time) - runningMean;
            runningMean += step / count;
            return step * std::sqrt((count - 1) / count);
        };
        Step step{.time = stepTo(median(run.rounds[round]), mean.time)};
        for (std::size_t part = 0; part < parts.size(); ++part)
            step.control.push_back(stepTo(run.control.at(parts[part])[round], mean.control[part]));
        if (round > 0)
            steps.push_back(std::move(step));
    }
    return mean;
}

std::optional<Evidence> evidenceOf(const RunTimes& base, const RunTimes& other)
{
    Evidence evidence;
    std::vector<std::string> parts;
    for (const auto& [part, times] : base.control) {
        const auto later = other.control.find(part);
        if (later != other.control.end() && times.size() == base.rounds.size() &&
            later->second.size() == other.rounds.size()) {
            parts.push_back(part);
            evidence.inSum.push_back(part == handoverPart ? 0 : 1);
        }
    }
    const auto shares = static_cast<double>(std::ranges::count(evidence.inSum, 1));
    if (shares == 0)
        return std::nullopt;
    for (const std::string& part : parts)
        evidence.weights.push_back(part == handoverPart ? handoverWeight
                                                        : Normal{1 / shares, weightSpread * weightSpread});
    const Step from = addSteps(base, parts, evidence.withinRuns);
    evidence.betweenRuns = addSteps(other, parts, evidence.withinRuns);
    for (std::size_t part = 0; part < parts.size(); ++part)
        evidence.betweenRuns.control[part] -= from.control[part];
    evidence.variancePerScatter =
        1 / static_cast<double>(base.rounds.size()) + 1 / static_cast<double>(other.rounds.size());
    return evidence;
}

struct Explanation
{
    Normal machine;     ///< how much of the change between the runs is the machine's
    double scatter = 0; ///< the variance of a round that the control does not explain
};

/// An analysis of covariance. How the rounds follow the control within each run tells how much of the control's change
/// between the runs has reached the case. Every assumption and scatter counts by how likely it makes the rounds.
Explanation explanationOf(const Evidence& evidence)
{
    std::vector<Explanation> candidates;
    std::vector<double> logOdds;
    for (const Assumption& assumption : assumptions) {
        LinearBelief assumed(evidence.weights);
        assumed.observe(evidence.inSum, {1, assumption.sumSpread * assumption.sumSpread});
        for (int size = 0; size < scatterSteps; ++size) {
            const double scatter = std::pow(scatterStep, -2 * size);
            LinearBelief belief = assumed;
            logOdds.push_back(std::log(assumption.odds));
            for (const Step& step : evidence.withinRuns)
                logOdds.back() += belief.observe(step.control, {step.time, scatter});
            candidates.push_back({belief.predict(evidence.betweenRuns.control), scatter});
        }
    }
    const double likeliest = std::ranges::max(logOdds);
    const auto meanOf = [&](const auto& figure) {
        double sum = 0;
        double allOdds = 0;
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            const double odds = std::exp(logOdds[i] - likeliest);
            sum += odds * figure(candidates[i]);
            allOdds += odds;
        }
        return sum / allOdds;
    };
    const double machine = meanOf([](const Explanation& each) { return each.machine.mean; });
    const double unknown = meanOf(
        [&](const Explanation& each) { return each.machine.variance + std::pow(each.machine.mean - machine, 2); });
    // The harmonic mean is the usual estimate, which Student's t is made for.
    return {{machine, unknown}, 1 / meanOf([](const Explanation& each) { return 1 / each.scatter; })};
}

/// The scatter of the control itself, within the runs and between them.
double wanderOf(const Evidence& evidence)
{
    const LinearBelief assumed(evidence.weights);
    double squares = std::pow(assumed.predict(evidence.betweenRuns.control).mean, 2) / evidence.variancePerScatter;
    for (const Step& step : evidence.withinRuns)
        squares += std::pow(assumed.predict(step.control).mean, 2);
    return std::sqrt(squares / static_cast<double>(evidence.withinRuns.size() + 1));
}

void allowFor(const Evidence& evidence, Comparison& comparison)
{
    const auto [machine, scatter] = explanationOf(evidence);
    const double alike = 1 + (roundsAlike - 1) * std::min(wanderOf(evidence) / fullWander, 1.0);
    const double noise = scatter * evidence.variancePerScatter * alike;
    comparison.drift = {std::exp(machine.mean), std::sqrt(noise + machine.variance),
                        static_cast<int>(std::min<std::size_t>(evidence.withinRuns.size(), 1000))};
    double largest = 0;
    for (std::size_t part = 0; part < evidence.inSum.size(); ++part)
        largest = std::max(largest, evidence.inSum[part] * evidence.betweenRuns.control[part]);
    comparison.drift->largestPart = std::exp(largest);
    const Interval code = comparison.drift->without(comparison.ratio, comparison.confidence);
    comparison.interval = {std::min(code.low, comparison.ratio), std::max(code.high, comparison.ratio)};
    comparison.outcome = outcomeOf(comparison.ratio, *comparison.interval);
    if (machine.variance > noise && 2 * std::sqrt(machine.variance) > std::log(tooUncertain))
        comparison.doubt = Doubt::MachineChanged;
}

} // namespace

Comparison compareRuns(const RunTimes& base, const RunTimes& other)
{
    Comparison comparison = compareUnpaired(base.rounds, other.rounds);
    if (const std::optional<Evidence> evidence = comparison.interval ? evidenceOf(base, other) : std::nullopt)
        allowFor(*evidence, comparison);
    if (base.wasBusy || other.wasBusy)
        comparison.doubt = Doubt::Busy;
    if (comparison.doubt)
        comparison.outcome = Outcome::Undecided;
    return comparison;
}

} // namespace layerbench
