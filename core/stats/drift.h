/// Compares two separate runs on one machine, whose own speed may have changed between them.
#pragma once

#include "core/stats/comparison.h"

#include <map>

namespace layerbench {

/// For each part of the control workload, by name: its time in nanoseconds in each round.
using ControlTimes = std::map<std::string, Samples>;
/// The one part that does no work: its threads only wait for each other.
inline constexpr std::string_view handoverPart = "handover";

/// One result's times, and what tells the machine's state while they were taken.
struct RunTimes
{
    std::vector<Samples> rounds; ///< those that count
    ControlTimes control;        ///< of those rounds; empty where it is unknown, or the runs are of different machines
    bool wasBusy = false;        ///< other programs left too few rounds undisturbed
};

/// The ratio is that of the times as they were measured. Its interval reaches from there to all that the ratio could be
/// on an unchanged machine. Without a control, this is compareUnpaired().
Comparison compareRuns(const RunTimes& base, const RunTimes& other);

} // namespace layerbench
