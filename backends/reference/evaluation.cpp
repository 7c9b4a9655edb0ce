#include "backends/reference/evaluation.h"

#include "core/protocol/failure.h"

#include <cmath>
#include <limits>
#include <numeric>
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

template <typename... Kinds>
bool isAnyOf(const Op& op)
{
    return (std::holds_alternative<Kinds>(op) || ...);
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
        addNoise(node, m_values[node.output], 2 * node.output);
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
        addNoise(node, m_gradients[node.output], 2 * node.output + 1);
        run(node.op, dataOf(node), true);
    }
}

void Evaluation::addNoise(const Node& node, Numbers& numbers, std::uint64_t seed) const
{
    using namespace ops;
    if (m_sign == 0 || isAnyOf<Reshape, Pad, Transpose, Concatenate, MaxPool, Gather>(node.op))
        return;
    // A sum is off by a share of its terms, however small it is.
    const double rounding = m_judgedType == DataType::F32 ? 0 : spacingOf(m_judgedType) / 4;
    constexpr double summing = 0x1p-20;
    const bool sums = !isAnyOf<Unary, Affine, Rectifier, Elu, ParametricRelu, Binary, Softmax>(node.op);
    const double squares = sums ? std::inner_product(numbers.begin(), numbers.end(), numbers.begin(), 0.0) : 0;
    const double typical = std::sqrt(squares / static_cast<double>(numbers.size()));
    const double floor = (summing + rounding) * typical;
    const double share = std::max(rounding, spacingOf(DataType::F32));
    for (std::size_t i = 0; i < numbers.size(); ++i)
        numbers[i] += (randomBits(seed, i) % 2 == 0 ? m_sign : -m_sign) * std::max(floor, share * std::abs(numbers[i]));
}

OpData Evaluation::dataOf(const Node& node)
{
    OpData data{.shapes = m_graph.shapesOf(node.inputs),
                .outputShape = m_graph.tensors[node.output].shape,
                .output = m_values[node.output],
                .training = m_pass != Pass::Forward,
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
