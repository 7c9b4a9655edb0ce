/// The timing loop.
#pragma once

#include "core/protocol/messages.h"

#include <algorithm>

namespace layerbench {

template <typename Work>
std::chrono::nanoseconds timeOf(Work work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::steady_clock::now() - start;
}

/// Each sample ends with a synchronisation, so that work which is only queued counts in full.
/// `aroundSample` calls the function that it is given, and what else it does is off the clock.
template <typename Call, typename Synchronize, typename AroundSample>
Measured takeSamples(const MeasureRequest& request, Call call, Synchronize synchronize, AroundSample aroundSample)
{
    Measured measured{std::vector<double>(request.samples)};
    if (request.leadIn) {
        call();
        synchronize();
    }
    for (double& sample : measured.samples) {
        std::chrono::nanoseconds time{};
        aroundSample([&] {
            time = timeOf([&] {
                for (Index i = 0; i < request.callsPerSample; ++i)
                    call();
                synchronize();
            });
        });
        // A coarse clock may not have moved at all.
        sample = static_cast<double>(std::max<Index>(time.count(), 1)) / static_cast<double>(request.callsPerSample);
    }
    return measured;
}

template <typename Call, typename Synchronize>
Measured takeSamples(const MeasureRequest& request, Call call, Synchronize synchronize)
{
    return takeSamples(request, call, synchronize, [](const auto& takeSample) { takeSample(); });
}

} // namespace layerbench
