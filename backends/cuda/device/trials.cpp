#include "backends/cuda/device/trials.h"

#include "backends/runtime/engine/timing.h"

#include <limits>

namespace layerbench::cuda {
namespace {

double nanosecondsOf(const Context& context, const std::function<void()>& call, Index count)
{
    if (const std::optional<DeviceTime> time = context.stopwatch().time(call, count))
        return context.replays() ? time->running : time->inLoop();
    // A call that takes so long to queue has nothing to lose by the latency of a launch.
    return takeSamples({.callsPerSample = count}, call, [&] { context.synchronize(); }).samples.front();
}

} // namespace

std::size_t fastestOf(const Context& context, std::span<const std::function<void()>> calls)
{
    constexpr int passes = 3;
    constexpr double batchNanoseconds = 2e5;
    constexpr double leastGain = 1.02;
    if (calls.size() < 2)
        return 0;
    // They take turns, since the clocks of a GPU that was idle are still rising. The first pass sizes the batches.
    std::vector times(calls.size(), std::numeric_limits<double>::infinity());
    for (int pass = 0; pass < passes; ++pass) {
        for (std::size_t i = 0; i < calls.size(); ++i) {
            const Index count = 1 + static_cast<Index>(batchNanoseconds / times[i]);
            times[i] = std::min(times[i], nanosecondsOf(context, calls[i], count));
        }
    }
    const double enough = leastGain * std::ranges::min(times);
    return std::ranges::find_if(times, [&](double time) { return time <= enough; }) - times.begin();
}

} // namespace layerbench::cuda
