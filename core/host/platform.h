/// What planning needs to know of the machine that will measure.
#pragma once

#include "core/host/machine.h"
#include "core/host/topology.h"

namespace layerbench {

/// One data cache.
struct Cache
{
    int level = 0;
    std::int64_t bytes = 0;
    std::vector<int> cpus; ///< that use it, of those that were asked about
};

struct Platform
{
    Machine machine;
    Topology topology;
    std::vector<Cache> caches;
    std::vector<std::string> instructionSets;
};

Platform ownPlatform();

/// Of the levels 1, 2 and so on, over all of `cpus`. A shared cache counts once.
std::vector<std::int64_t> sizesByLevel(std::span<const Cache> caches, std::span<const int> cpus);

} // namespace layerbench
