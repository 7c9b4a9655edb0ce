#include "backends/reference/evaluation.h"

#include "backends/reference/rounding.h"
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
        else if (!isBackward)
            reference::forward(concrete, data);
        else if constexpr (requires { reference::backward(concrete, data); })
            reference::backward(concrete, data);
        else
            throw unsupported("It has no backward pass.");
    };
    std::visit(runConcrete, op);
}

/// Of the rounding errors: each place where they are added has seeds of its own.
enum class Place : std::uint64_t { Output, OutputSum, Gradient, GradientSum };

std::uint64_t seedAt(Place place, TensorId tensor)
{
    return randomBits(static_cast<std::uint64_t>(place), tensor);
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
        const OpData data = dataOf(node);
        run(node.op, data, false);
        if (!m_rounds)
            continue;
        if (const std::optional<LongSum> sum = longSumOfOutput(node.op, data))
            addSumRounding(data.output, *sum, m_judgedType, seedAt(Place::OutputSum, node.output));
        addRounding(node.op, data.output, m_judgedType, seedAt(Place::Output, node.output));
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
    for (Index i = 0; i < std::ssize(marked[m_graph.outputs[0]]); ++i) {
        if (!std::isnan(marked[m_graph.outputs[0]][i]))
            continue;
        if (ranges.empty() || ranges.back().first + ranges.back().count != i)
            ranges.push_back({i, 0});
        ++ranges.back().count;
    }
    return ranges;
}

void Evaluation::backward(std::vector<Numbers> upstreams)
{
    for (TensorId id = 0; id < m_values.size(); ++id)
        m_gradients[id].assign(m_values[id].size(), 0);
    for (std::size_t number = 0; number < upstreams.size(); ++number)
        m_gradients[m_graph.outputs[number]] = std::move(upstreams[number]);
    for (const Node& node : std::views::reverse(m_graph.nodes)) {
        if (!m_graph.tensors[node.output].differentiable)
            continue;
        differentiate(node);
    }
}

void Evaluation::differentiate(const Node& node)
{
    OpData data = dataOf(node);
    if (!m_reaches.empty()) {
        data.kinkReach = m_reaches[node.output];
        for (const TensorId input : node.inputs)
            data.kinkReach = std::max(data.kinkReach, m_reaches[input]);
    }
    if (m_rounds)
        addRounding(node.op, m_gradients[node.output], m_judgedType, seedAt(Place::Gradient, node.output));
    run(node.op, data, true);
    for (std::size_t operand = 0; m_rounds && operand < node.inputs.size(); ++operand) {
        if (const std::optional<LongSum> sum = longSumOfGradient(node.op, data, operand)) {
            addSumRounding(data.inputGradients[operand], *sum, m_judgedType,
                           seedAt(Place::GradientSum, node.output) + operand);
        }
    }
}

OpData Evaluation::dataOf(const Node& node)
{
    OpData data{.shapes = m_graph.shapesOf(node.inputs),
                .outputShape = m_graph.tensors[node.output].shape,
                .output = m_values[node.output],
                .training = m_pass != Pass::Forward,
                .judgedType = m_judgedType,
                .onKink = &m_onKink[node.output],
                .rounds = m_rounds,
                .roundsActivations = m_roundsActivations,
                .outputGradient = m_gradients[node.output]};
    for (const TensorId input : node.inputs) {
        data.inputs.emplace_back(m_values[input]);
        data.inputGradients.emplace_back(m_gradients[input]);
    }
    return data;
}

} // namespace layerbench::reference
