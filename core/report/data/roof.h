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
    /// Of main memory, by work that only reads, as decoding does. Writes may have channels of their own, so this can be
    /// well below the last level's. Zero where it was not measured.
    double readBytesPerSecond = 0;
};

} // namespace layerbench
