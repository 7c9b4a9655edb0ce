#include "core/stats/drift.h"

#include "core/stats/student_t.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace layerbench {
namespace {

/// A case is taken to follow the control fully, give or take this much, until its rounds show otherwise.
constexpr double slopeSpread = 0.25;
/// Rounds that follow each other share what the control does not see of the machine, so up to this many count as one:
/// the full number where the control's own times scatter this much, and fewer on a steadier machine.
constexpr double roundsAlike = 5;
constexpr double fullWander = 0.04;
/// A part of the control explains the rounds about as well as the best one, if it leaves at most this much more
/// variance.
constexpr double likeFit = 2;
/// The machine has changed too much if that alone leaves the ratio this uncertain, and more so than noise does.
constexpr double tooUncertain = 1.1;

/// What one part of the control says. All is in logarithms of time.
struct Explanation
{
    double machine = 0;  ///< how much of the change between the runs is the machine's
    double unknown = 0;  ///< the margin of that
    double noise = 0;    ///< the margin that the rounds' scatter adds
    double variance = 0; ///< of the rounds, which it leaves unexplained
};

/// An analysis of covariance. How the rounds follow the control within each run tells how much of the control's change
/// between the runs has reached the case.
Explanation explanationBy(const std::string& part, const std::array<const RunTimes*, 2>& runs, double confidence)
{
    double controlSquares = 0;
    double products = 0;
    double timeSquares = 0;
    double weight = 0;
    int degrees = -1;
    for (const RunTimes* run : runs) {
        const Samples& control = run->control.at(part);
        const double usualControl = geometricMean(control);
        const double usualTime = typicalTime(run->rounds);
        for (std::size_t round = 0; round < control.size(); ++round) {
            const double x = std::log(control[round] / usualControl);
            const double y = std::log(median(run->rounds[round]) / usualTime);
            controlSquares += x * x;
            products += x * y;
            timeSquares += y * y;
        }
        weight += 1 / static_cast<double>(control.size());
        degrees += static_cast<int>(control.size()) - 1;
    }
    const auto varianceAt = [&](double slope) {
        return std::max(1e-18, (timeSquares - 2 * slope * products + slope * slope * controlSquares) / degrees);
    };
    // The rounds' own slope and the assumed one of 1, each weighed by its precision.
    const double ownVariance = varianceAt(products / std::max(controlSquares, 1e-18));
    const double precision = controlSquares / ownVariance + 1 / (slopeSpread * slopeSpread);
    const double slope = std::max(0.0, (products / ownVariance + 1 / (slopeSpread * slopeSpread)) / precision);
    const double variance = varianceAt(slope);
    const double critical = studentCriticalValue(confidence, std::min(degrees, 1000));
    const double change = std::log(geometricMean(runs[1]->control.at(part)) / geometricMean(runs[0]->control.at(part)));
    const double wander = std::sqrt((controlSquares + change * change / weight) / (degrees + 2));
    const double alike = 1 + (roundsAlike - 1) * std::min(wander / fullWander, 1.0);
    return {slope * change, 2 * std::abs(change) / std::sqrt(precision),
            critical * std::sqrt(variance * weight * alike), variance};
}

/// Those that fit the rounds best come first. Parts that fit much worse are left out.
std::vector<Explanation> explanationsOf(const RunTimes& base, const RunTimes& other, double confidence)
{
    std::vector<Explanation> explanations;
    for (const auto& [part, times] : base.control) {
        const auto later = other.control.find(part);
        if (later != other.control.end() && times.size() == base.rounds.size() &&
            later->second.size() == other.rounds.size())
            explanations.push_back(explanationBy(part, {&base, &other}, confidence));
    }
    std::ranges::sort(explanations, {}, &Explanation::variance);
    while (explanations.size() > 1 && explanations.back().variance > likeFit * explanations.front().variance + 1e-12)
        explanations.pop_back();
    return explanations;
}

void allowFor(std::span<const Explanation> explanations, Comparison& comparison)
{
    Interval code{HUGE_VAL, 0};
    bool isSwamped = false;
    bool isBlamedByOne = false;
    for (const Explanation& each : explanations) {
        const double margin = std::hypot(each.noise, each.unknown);
        code = {std::min(code.low, comparison.ratio / std::exp(each.machine + margin)),
                std::max(code.high, comparison.ratio / std::exp(each.machine - margin))};
        isBlamedByOne = isBlamedByOne || comparison.ratio / std::exp(each.machine + margin) > tooUncertain;
        isSwamped = isSwamped || each.unknown > std::max(std::log(tooUncertain), each.noise);
    }
    comparison.drift = std::exp(std::ranges::max(explanations, {}, &Explanation::machine).machine);
    comparison.interval = {std::min(code.low, comparison.ratio), std::max(code.high, comparison.ratio)};
    comparison.outcome = outcomeOf(comparison.ratio, *comparison.interval);
    // A machine that has become faster can make slower code look the same. So can a part of the control that the case
    // has nothing to do with.
    const bool hidesSlowdown = isBlamedByOne || (code.low > 1 && comparison.ratio / comparison.drift > negligibleRatio);
    if (isSwamped || (hidesSlowdown && comparison.outcome != Outcome::Winner))
        comparison.doubt = Doubt::MachineChanged;
}

} // namespace

Comparison compareRuns(const RunTimes& base, const RunTimes& other)
{
    Comparison comparison = compareUnpaired(base.rounds, other.rounds);
    if (comparison.interval) {
        if (const std::vector<Explanation> found = explanationsOf(base, other, comparison.confidence); !found.empty())
            allowFor(found, comparison);
    }
    if (base.wasBusy || other.wasBusy)
        comparison.doubt = Doubt::Busy;
    if (comparison.doubt)
        comparison.outcome = Outcome::Undecided;
    return comparison;
}

} // namespace layerbench
