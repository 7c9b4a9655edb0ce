#include "backends/cuda/device/stopwatch.h"

#include "backends/cuda/kernels/launch.h"
#include "backends/runtime/engine/timing.h"

namespace layerbench::cuda {

Stopwatch::Stopwatch(cudaStream_t stream)
    : m_stream(stream),
      m_start(create<Event>("cudaEventCreateWithFlags", cudaEventCreateWithFlags, cudaEventDefault)),
      m_stop(create<Event>("cudaEventCreateWithFlags", cudaEventCreateWithFlags, cudaEventDefault))
{
    void* memory = nullptr;
    check(cudaMallocHost(&memory, sizeof(Hold)), "cudaMallocHost");
    m_hold.reset(memory);
}

std::optional<DeviceTime> Stopwatch::time(const std::function<void()>& call, Index calls) const
{
    constexpr Index mostCalls = 32;
    calls = std::min(calls, mostCalls);
    volatile Hold* hold = new (m_hold.get()) Hold;
    check(launchHold(hold, m_stream), "cudaLaunchKernel");
    check(cudaEventRecord(m_start.get(), m_stream), "cudaEventRecord");
    const std::chrono::nanoseconds queueing = timeOf([&] {
        for (Index i = 0; i < calls; ++i)
            call();
    });
    check(cudaEventRecord(m_stop.get(), m_stream), "cudaEventRecord");
    hold->isReleased = 1;
    check(cudaStreamSynchronize(m_stream), "cudaStreamSynchronize");
    if (hold->hasGivenUp)
        return std::nullopt;

    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, m_start.get(), m_stop.get()), "cudaEventElapsedTime");
    const auto perCall = [&](double nanoseconds) { return std::max(nanoseconds, 1.0) / static_cast<double>(calls); };
    return DeviceTime{perCall(1e6 * milliseconds), perCall(static_cast<double>(queueing.count()))};
}

} // namespace layerbench::cuda
