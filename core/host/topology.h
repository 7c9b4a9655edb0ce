/// Which CPUs compute threads should run on, and how many of them.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace layerbench {

struct Topology
{
    /// Those that this process may use: one per performance core, then one per efficiency core, then their siblings.
    std::vector<int> cpus;
    /// The physical performance cores among them, within the control group's quota.
    int defaultThreads = 1;
};

/// Of this process.
const Topology& ownTopology();

/// "0-3,8", in the order given. Throws InputError.
std::vector<int> parseCpuList(std::string_view text);
std::string cpuListText(std::span<const int> cpus);

} // namespace layerbench
