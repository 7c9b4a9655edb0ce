#include "core/run/profiling/node_facts.h"

#include "core/report/explanations/line_up.h"
#include "core/run/profiling/node_cases.h"

#include <cmath>
#include <set>

namespace layerbench {
namespace {

using Nodes = std::vector<const Node*>;

/// Of these nodes as a graph of their own, so that what they hand to each other does not count as memory traffic.
Cost costOfNodes(const Graph& graph, const std::vector<int>& readings, const Nodes& nodes)
{
    std::map<TensorId, int> readInside;
    std::set<TensorId> written;
    for (const Node* node : nodes) {
        written.insert(node->output);
        for (const TensorId input : node->inputs)
            ++readInside[input];
    }
    Graph part;
    std::map<TensorId, TensorId> ids;
    const auto idOf = [&](TensorId tensor) {
        const auto [known, isNew] = ids.try_emplace(tensor, part.tensors.size());
        if (isNew) {
            const bool staysInside = written.contains(tensor) && readInside[tensor] == readings[tensor];
            part.tensors.push_back({.shape = graph.tensors[tensor].shape,
                                    .role = staysInside ? TensorRole::Intermediate : TensorRole::Input,
                                    .type = graph.tensors[tensor].type});
        }
        return known->second;
    };
    for (const Node* node : nodes) {
        Node& own = part.nodes.emplace_back(Node{node->op, node->inputs, idOf(node->output)});
        std::ranges::transform(own.inputs, own.inputs.begin(), idOf);
    }
    return costOf(part, Pass::Forward);
}

} // namespace

void addNodeFacts(Profile& profile, const Graph& graph, Pass pass, const std::map<std::string, std::string>& layerCases)
{
    std::map<std::string, Nodes> byName;
    for (const Node& node : graph.nodes)
        byName[node.name].push_back(&node);
    std::map<std::string, int> rowsByName;
    for (const ProfileNode& row : profile.nodes) {
        for (const std::string& name : row.usersNames())
            rowsByName[name] += row.kind == NodeKind::Work ? 1 : 0;
    }

    const std::vector<int> readings = graph.readings();
    for (ProfileNode& row : profile.nodes) {
        if (row.kind != NodeKind::Work)
            continue;
        const std::vector<std::string> names = row.usersNames();
        Nodes nodes;
        for (const std::string& name : std::set(names.begin(), names.end()))
            nodes.insert(nodes.end(), byName[name].begin(), byName[name].end());
        if (nodes.empty())
            continue;
        // Rows that share a name would each be credited with the work of all of them.
        if (pass == Pass::Forward &&
            std::ranges::all_of(names, [&](const auto& name) { return rowsByName[name] == 1; }))
            row.cost = costOfNodes(graph, readings, nodes);
        if (const auto layer = layerCases.find(row.name); layer != layerCases.end()) {
            row.caseText = layer->second;
        } else {
            row.caseText = caseTextOf(graph, *std::ranges::max(nodes, {}, [&](const Node* node) {
                                          const Cost cost = costOfNodes(graph, readings, {node});
                                          return std::pair(cost.flops, cost.bytes);
                                      }));
        }
    }
}

bool addToMean(Profile& mean, int count, Profile added)
{
    // Ops that run at the same time start in any order.
    const auto key = [](const ProfileNode* node) { return std::tie(node->name, node->op); };
    const auto sorted = [&](Profile& profile) {
        std::vector<ProfileNode*> nodes;
        nodes.reserve(profile.nodes.size());
        for (ProfileNode& node : profile.nodes)
            nodes.push_back(&node);
        std::ranges::stable_sort(nodes, {}, key);
        return nodes;
    };
    const std::vector<ProfileNode*> earlier = sorted(mean);
    const std::vector<ProfileNode*> later = sorted(added);
    const double earlierTotal = totalOf(mean);
    const double laterTotal = totalOf(added);
    if (!std::ranges::equal(earlier, later, {}, key, key) || earlierTotal <= 0 || laterTotal <= 0)
        return false;
    const double weight = 1.0 / (count + 1);
    const double total = earlierTotal * std::pow(laterTotal / earlierTotal, weight);
    for (std::size_t index = 0; index < earlier.size(); ++index) {
        double& time = earlier[index]->nanoseconds;
        time = total * std::lerp(time / earlierTotal, later[index]->nanoseconds / laterTotal, weight);
    }
    return true;
}

} // namespace layerbench
