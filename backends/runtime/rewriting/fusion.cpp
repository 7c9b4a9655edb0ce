#include "backends/runtime/rewriting/fusion.h"

namespace layerbench {

std::size_t chainLength(const Graph& graph, std::size_t first)
{
    constexpr std::size_t longest = 8; // more than any library merges
    const std::vector<int> readings = graph.readings();
    const auto feedsOnly = [&](const Node& node, const Node& next) {
        return readings[node.output] == 1 && std::ranges::count(next.inputs, node.output) == 1 && !node.isReshape() &&
               !next.isReshape();
    };
    std::size_t end = first + 1;
    while (end < graph.nodes.size() && end - first < longest && feedsOnly(graph.nodes[end - 1], graph.nodes[end]))
        ++end;
    return end - first;
}

} // namespace layerbench
