#include "backends/reference/evaluation.h"

#include <ranges>

namespace layerbench::reference {

Evaluation::Evaluation(Graph graph, Pass pass)
    : m_graph(std::move(graph)), m_pass(pass), m_values(m_graph.tensors.size()), m_gradients(m_graph.tensors.size())
{
}

void Evaluation::forward()
{
    for (const Node& node : m_graph.nodes) {
        const Index size = elementCount(m_graph.tensors[node.output].shape);
        m_values[node.output].assign(size, 0);
        m_onKink.assign(size, false);
        std::visit([&](const auto& op) { reference::forward(op, dataOf(node)); }, node.op);
    }
}

std::vector<ElementRange> Evaluation::outputsOnKinks() const
{
    std::vector<ElementRange> ranges;
    for (Index i = 0; i < std::ssize(m_onKink); ++i) {
        if (!m_onKink[i])
            continue;
        if (ranges.empty() || ranges.back().first + ranges.back().count != i)
            ranges.push_back({i, 0});
        ++ranges.back().count;
    }
    return ranges;
}

void Evaluation::backward(Numbers upstream)
{
    m_gradients[m_graph.output] = std::move(upstream);
    for (TensorId id = 0; id < m_values.size(); ++id) {
        if (id != m_graph.output)
            m_gradients[id].assign(m_values[id].size(), 0);
    }
    for (const Node& node : std::views::reverse(m_graph.nodes))
        std::visit([&](const auto& op) { reference::backward(op, dataOf(node)); }, node.op);
}

OpData Evaluation::dataOf(const Node& node)
{
    OpData data{.shapes = m_graph.shapesOf(node.inputs),
                .outputShape = m_graph.tensors[node.output].shape,
                .output = m_values[node.output],
                .training = m_pass == Pass::Backward,
                .onKink = &m_onKink,
                .outputGradient = m_gradients[node.output]};
    for (const TensorId input : node.inputs) {
        data.inputs.emplace_back(m_values[input]);
        data.inputGradients.emplace_back(m_gradients[input]);
    }
    return data;
}

} // namespace layerbench::reference
