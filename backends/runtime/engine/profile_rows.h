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

/// Adds the row for what is left of a call that was not profiled. The profiler's own cost is thus no part of it.
inline void addOverheadRow(Profile& profile, const std::string& op, double plainCall)
{
    for (const ProfileNode& node : profile.nodes)
        plainCall -= node.nanoseconds;
    profile.nodes.push_back(
        {.name = "overhead", .op = op, .nanoseconds = std::max(plainCall, 0.0), .kind = NodeKind::Overhead});
}

} // namespace layerbench
