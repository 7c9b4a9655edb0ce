/// Empties the processor's caches by reading other memory through them.
#pragma once

#include "backends/runtime/engine/host_engine.h"

namespace layerbench {

class CacheEvictor
{
public:
    /// The engine must outlive it.
    CacheEvictor(HostEngine& engine, std::int64_t bytes);

    /// Each compute thread reads a share, since only it can reach its core's own caches.
    void evict() const;

private:
    std::span<std::uint64_t> share(int thread, int threads) const;

    HostEngine& m_engine;
    std::int64_t m_lines;
    HostBuffer m_memory;
};

} // namespace layerbench
