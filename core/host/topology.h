/// Which CPUs compute threads should run on, how many of them, and which caches they have.
#pragma once

#include "core/host/system_files.h"

#include <span>
#include <vector>

namespace layerbench {

struct Topology
{
    /// Those that this process may use: one per performance core, then one per efficiency core, then their siblings.
    std::vector<int> cpus;
    /// The physical performance cores among them, within the control group's quota.
    int defaultThreads = 1;
};

Topology readTopology(const std::vector<int>& allowedCpus, const SystemFiles& files = SystemFiles());
/// Of this process.
const Topology& ownTopology();

/// "0-3,8", in the order given. Throws InputError.
std::vector<int> parseCpuList(std::string_view text);
std::string cpuListText(std::span<const int> cpus);

/// The bytes of the data caches of levels 1, 2 and so on, over all of `cpus`. A shared cache counts once.
std::vector<std::int64_t> cacheSizes(std::span<const int> cpus, const SystemFiles& files = SystemFiles());

} // namespace layerbench
