#include "backends/runtime/executor/work_shares.h"

#include "core/graph/cost.h"

namespace layerbench {
namespace {

/// Work is counted in operations. A core does about this many in the time that it takes to move one byte.
constexpr double operationsPerByte = 4;
/// A graph's cost counts a random number as one operation, but making it takes a few dozen.
constexpr double operationsPerDraw = 32;

/// What passes between the nodes of one kernel costs nothing, and all else is read or written.
Graph partOf(const Graph& graph, std::span<const Node> nodes)
{
    Graph part;
    std::map<TensorId, TensorId> places;
    const auto placeOf = [&](TensorId tensor, TensorRole role) {
        const auto [place, isNew] = places.try_emplace(tensor, part.tensors.size());
        if (isNew)
            part.tensors.emplace_back(graph.tensors[tensor]).role = role;
        return place->second;
    };
    for (const Node& node : nodes) {
        Node& copy = part.nodes.emplace_back(node);
        for (TensorId& input : copy.inputs)
            input = placeOf(input, TensorRole::Input);
        copy.output = placeOf(node.output, &node == &nodes.back() ? TensorRole::Output : TensorRole::Intermediate);
    }
    return part;
}

} // namespace

void WorkShares::addKernel(Origin origin, const Graph& graph, std::span<const Node> nodes, Pass pass)
{
    const Cost cost = costOf(partOf(graph, nodes), pass);
    double draws = 0;
    for (const Node& node : nodes)
        draws += node.isRandom() ? static_cast<double>(elementCount(graph.tensors[node.output].shape)) : 0;
    add(origin, cost.flops + operationsPerByte * cost.bytes + operationsPerDraw * draws);
}

void WorkShares::addUpdate(Origin origin, const Graph& graph)
{
    // It reads the gradient, and reads and writes the weight. Adam also reads and writes two moments.
    const double bytesPerWeight = (graph.training->optimizer == Optimizer::Sgd ? 3.0 : 7.0) * sizeof(float);
    for (const TensorId weight : graph.trainableWeights())
        add(origin,
            operationsPerByte * bytesPerWeight * static_cast<double>(elementCount(graph.tensors[weight].shape)));
}

Origin WorkShares::origin() const
{
    if (m_isAllLibrary)
        return Origin::Library;
    return m_own > 0 && m_own >= m_others ? Origin::Own : Origin::Composed;
}

void WorkShares::add(Origin origin, double work)
{
    (origin == Origin::Own ? m_own : m_others) += work;
    m_isAllLibrary = m_isAllLibrary && origin == Origin::Library;
}

} // namespace layerbench
