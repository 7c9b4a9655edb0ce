/// The user's names in Node::name. An op that stands for several of the user's nodes has a line for each name, the
/// chief one first.
#pragma once

#include "core/graph/graph.h"

namespace layerbench {

inline constexpr std::string_view nodeNameSeparator = "\n";

inline std::string chiefNameOf(const Node& node)
{
    return node.name.substr(0, node.name.find(nodeNameSeparator));
}

inline std::vector<std::string> usersNamesIn(const std::string& lines)
{
    std::vector<std::string> names;
    for (std::size_t start = 0; start < lines.size(); start += names.back().size() + 1)
        names.push_back(lines.substr(start, lines.find(nodeNameSeparator, start) - start));
    return names;
}

/// Adds a name to a list, unless it is empty or there already.
inline void addUsersName(std::vector<std::string>& names, const std::string& name)
{
    if (!name.empty() && std::ranges::find(names, name) == names.end())
        names.push_back(name);
}

/// For the ops that were added since the last call.
inline void nameNewNodes(Graph& graph, const std::string& name)
{
    for (auto node = graph.nodes.rbegin(); node != graph.nodes.rend() && node->name.empty(); ++node)
        node->name = name;
}

} // namespace layerbench
