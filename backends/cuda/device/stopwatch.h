/// Times calls by a GPU's own clock, without the latency of their launch.
#pragma once

#include "backends/cuda/driver/handles.h"
#include "backends/runtime/engine/engine.h"

namespace layerbench::cuda {

class Stopwatch
{
public:
    /// The stream outlives it.
    explicit Stopwatch(cudaStream_t stream);

    /// An idle stream would take its first event at once, and then wait for the host. So the stream is held until the
    /// calls and both events are queued. It makes at most 32 calls, and gives nothing if even those took too long to
    /// queue.
    std::optional<DeviceTime> time(const std::function<void()>& call, Index calls) const;

private:
    using Event = Handle<cudaEvent_t, cudaEventDestroy>;

    cudaStream_t m_stream;
    Event m_start;
    Event m_stop;
    Handle<void*, cudaFreeHost> m_hold;
};

} // namespace layerbench::cuda
