#include "core/report/result.h"

#include <algorithm>

namespace layerbench {

std::optional<Nanoseconds> deviceTimeOf(const Result& result)
{
    if (!result.isTimed() || result.deviceMedians.empty())
        return std::nullopt;
    return Nanoseconds(median(result.deviceMedians));
}

std::optional<Total> totalOf(const Result& result)
{
    if (!result.isFunction() || !result.isTimed() || !result.firstCall || !result.callsPerSample)
        return std::nullopt;
    double calls = 0; // a file's counts could overflow an integer
    for (const Samples& round : result.rounds)
        calls += static_cast<double>(round.size()) * static_cast<double>(*result.callsPerSample);
    return Total{*result.firstCall + Nanoseconds(calls * result.stats->mean),
                 static_cast<std::int64_t>(std::min(calls + 1, 1e15))};
}

} // namespace layerbench
