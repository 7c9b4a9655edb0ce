#include "core/host/platform.h"

#include "core/host/host.h"

namespace layerbench {

Platform ownPlatform()
{
    const Host host;
    return {host.describe(), ownTopology(), host.caches(ownTopology().cpus), host.instructionSets()};
}

std::vector<std::int64_t> sizesByLevel(std::span<const Cache> caches, std::span<const int> cpus)
{
    std::map<int, std::int64_t> totals;
    for (const Cache& cache : caches) {
        if (std::ranges::find_first_of(cache.cpus, cpus) != cache.cpus.end())
            totals[cache.level] += cache.bytes;
    }
    std::vector<std::int64_t> sizes;
    sizes.reserve(totals.size());
    for (const auto& [level, bytes] : totals)
        sizes.push_back(bytes);
    return sizes;
}

} // namespace layerbench
