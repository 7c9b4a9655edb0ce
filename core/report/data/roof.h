/// The fastest that a device was seen to compute and to move data, which no result can exceed.
#pragma once

#include <string>
#include <vector>

namespace layerbench {

struct MemoryRoof
{
    std::string level;        ///< "L1", "L2", "L3" or "DRAM"
    double capacityBytes = 0; ///< of this cache and the faster ones, over all threads; zero for the last level
    double bytesPerSecond = 0;
};

/// For one device and thread count, in single precision.
struct Roof
{
    std::string device;
    int threads = 1;
    double flopsPerSecond = 0;
    std::vector<MemoryRoof> levels; ///< the fastest first; at least one
};

} // namespace layerbench
