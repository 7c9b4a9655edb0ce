#include "core/stats/drift.h"

#include <algorithm>

namespace layerbench {
namespace {

/// The control is not the case, so it tells a small drift well enough, and a large one only roughly.
constexpr double largestDrift = 1.15;

} // namespace

Comparison compareRuns(const RunTimes& base, const RunTimes& other)
{
    Comparison comparison = compareUnpaired(base.rounds, other.rounds);
    // A case may follow any part of the control fully, in part or not at all.
    double slowest = 1;
    double fastest = 1;
    for (const auto& [part, times] : base.control) {
        if (const auto later = other.control.find(part); later != other.control.end()) {
            const double change = geometricMean(later->second) / geometricMean(times);
            slowest = std::max(slowest, change);
            fastest = std::min(fastest, change);
        }
    }
    comparison.drift = comparison.ratio > 1 ? slowest : 1 / fastest;
    if (std::optional<Interval>& interval = comparison.interval) {
        interval = {interval->low / slowest, interval->high / fastest};
        comparison.outcome = outcomeOf(comparison.ratio, *interval);
    }
    if (base.wasBusy || other.wasBusy)
        comparison.doubt = Doubt::Busy;
    else if (std::max(slowest, 1 / fastest) > largestDrift)
        comparison.doubt = Doubt::MachineChanged;
    if (comparison.doubt)
        comparison.outcome = Outcome::Undecided;
    return comparison;
}

} // namespace layerbench
