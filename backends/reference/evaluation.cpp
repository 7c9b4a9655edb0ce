#include "backends/reference/evaluation.h"

#include "core/protocol/failure.h"

#include <cmath>
#include <limits>
#include <ranges>

namespace layerbench::reference {
namespace {

void run(const Op& op, const OpData& data, bool isBackward)
{
    const auto runConcrete = [&](const auto& concrete) {
        if constexpr (!requires { reference::forward(concrete, data); })
            throw unsupported("A case that draws random numbers has no one right answer.");
        else if (isBackward)
            reference::backward(concrete, data);
        else
            reference::forward(concrete, data);
    };
    std::visit(runConcrete, op);
}

} // namespace

Evaluation::Evaluation(Graph graph, Pass pass, DataType judgedType)
    : m_graph(std::move(graph)),
      m_pass(pass),
      m_judgedType(judgedType),
      m_values(m_graph.tensors.size()),
      m_gradients(m_graph.tensors.size()),
      m_onKink(m_graph.tensors.size())
{
}

void Evaluation::forward()
{
    for (const Node& node : m_graph.nodes) {
        const Index size = elementCount(m_graph.tensors[node.output].shape);
        m_values[node.output].assign(size, 0);
        m_onKink[node.output].assign(size, false);
        run(node.op, dataOf(node), false);
    }
}

std::vector<ElementRange> Evaluation::outputsOnKinks()
{
    // A NaN in the place of each such value finds its own way to the outputs that depend on it.
    std::vector<Numbers> marked(m_values.size());
    for (const Node& node : m_graph.nodes) {
        const std::vector<bool> onKink = m_onKink[node.output];
        Numbers& output = marked[node.output];
        OpData data = dataOf(node);
        for (std::size_t i = 0; i < node.inputs.size(); ++i) {
            if (!marked[node.inputs[i]].empty()) {
                data.inputs[i] = marked[node.inputs[i]];
                output.resize(onKink.size());
            }
        }
        if (!output.empty()) {
            data.output = output;
            run(node.op, data, false);
        }
        for (std::size_t i = 0; i < onKink.size(); ++i) {
            if (onKink[i] && output.empty())
                output = m_values[node.output];
            if (onKink[i])
                output[i] = std::numeric_limits<double>::quiet_NaN();
        }
    }

    std::vector<ElementRange> ranges;
    for (Index i = 0; i < std::ssize(marked[m_graph.output]); ++i) {
        if (!std::isnan(marked[m_graph.output][i]))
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
        run(node.op, dataOf(node), true);
}

OpData Evaluation::dataOf(const Node& node)
{
    OpData data{.shapes = m_graph.shapesOf(node.inputs),
                .outputShape = m_graph.tensors[node.output].shape,
                .output = m_values[node.output],
                .training = m_pass == Pass::Backward,
                .judgedType = m_judgedType,
                .onKink = &m_onKink[node.output],
                .outputGradient = m_gradients[node.output]};
    for (const TensorId input : node.inputs) {
        data.inputs.emplace_back(m_values[input]);
        data.inputGradients.emplace_back(m_gradients[input]);
    }
    return data;
}

} // namespace layerbench::reference
