/// The arithmetic that the profilers of the C++ workers share.
#pragma once

#include "core/protocol/profile.h"

#include <algorithm>

namespace layerbench {

/// Zero for no times.
inline double medianTime(std::vector<double> times)
{
    if (times.empty())
        return 0;
    std::ranges::sort(times);
    return (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
}

/// Adds the row for what the nodes leave of a call. That is a plain call, so that the profiler's own cost is no part
/// of it, unless the profiled calls were faster: then the machine was slower for the plain ones.
inline void addOverheadRow(Profile& profile, const std::string& op, const std::vector<double>& plainCalls,
                           const std::vector<double>& profiledCalls)
{
    double rest = std::min(medianTime(plainCalls), medianTime(profiledCalls));
    for (const ProfileNode& node : profile.nodes)
        rest -= node.nanoseconds;
    profile.nodes.push_back(
        {.name = "overhead", .op = op, .nanoseconds = std::max(rest, 0.0), .kind = NodeKind::Overhead});
}

} // namespace layerbench
