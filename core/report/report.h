/// The results of a run, with all that is needed to understand and repeat it.
#pragma once

#include "core/report/machine.h"
#include "core/report/result.h"

#include <map>

namespace layerbench {

struct Report
{
    std::string date; ///< ISO 8601, UTC
    std::string programVersion;
    std::string command; ///< repeats the run
    std::string effort;
    Machine machine;
    std::map<std::string, Properties> backends; ///< library version, build flags and the like, by backend name
    Properties tags;
    std::vector<Result> results;

    std::string unknownKeys; ///< a JSON object of what a file held beyond these fields, kept for saving
};

} // namespace layerbench
