/// The timing loop.
#pragma once

#include "core/protocol/messages.h"

#include <algorithm>
#include <utility>

namespace layerbench {

template <typename Work>
std::chrono::nanoseconds timeOf(Work work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::steady_clock::now() - start;
}

/// Each sample ends with a synchronisation, so that work which is only queued counts in full.
/// `sampleOf` gives a sample, as a rule by calling the function that it is given. What else it does is off the clock.
template <typename Call, typename Synchronize, typename SampleOf>
Measured takeSamples(const MeasureRequest& request, Call call, Synchronize synchronize, SampleOf sampleOf)
{
    Measured measured{std::vector<double>(request.samples)};
    if (request.leadIn) {
        call();
        synchronize();
    }
    const auto wallTime = [&] {
        const std::chrono::nanoseconds time = timeOf([&] {
            for (Index i = 0; i < request.callsPerSample; ++i)
                call();
            synchronize();
        });
        // A coarse clock may not have moved at all.
        return static_cast<double>(std::max<Index>(time.count(), 1)) / static_cast<double>(request.callsPerSample);
    };
    for (double& sample : measured.samples)
        sample = sampleOf(wallTime);
    return measured;
}

template <typename Call, typename Synchronize>
Measured takeSamples(const MeasureRequest& request, Call call, Synchronize synchronize)
{
    return takeSamples(request, std::move(call), std::move(synchronize),
                       [](const auto& wallTime) { return wallTime(); });
}

} // namespace layerbench
