/// Reads the log of the runtime's profiler.
#pragma once

#include <istream>
#include <string>
#include <vector>

namespace layerbench::ort {

/// One run of a node of the main graph.
struct NodeRun
{
    std::string name;
    std::string op;
    double start = 0; ///< in nanoseconds, as is the duration
    double duration = 0;
    int innerRuns = 0; ///< of the nodes in its subgraphs, whose time its own includes
};

using LoggedCall = std::vector<NodeRun>;

/// The calls that were logged to their end. The runtime stops logging after a million events.
std::vector<LoggedCall> readProfileLog(std::istream& log);

} // namespace layerbench::ort
