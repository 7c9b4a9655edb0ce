/// Holds the times that the worker reports against loops that only call the libraries.
#pragma once

#include <string>
#include <vector>

namespace layerbench::cuda {

struct TimeRatio
{
    std::string name;
    double bareNanoseconds = 0;
    double ratio = 0;       ///< the median of reported over bare, which take turns
    double deviceShare = 0; ///< the median of the worker's GPU time over its wall time
};

/// These throw Failure.
TimeRatio productAgainstBareLoop(const std::string& device);
TimeRatio convolutionAgainstBareLoop(const std::string& device);

} // namespace layerbench::cuda
