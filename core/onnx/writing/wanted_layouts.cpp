#include "core/onnx/writing/wanted_layouts.h"

#include <ranges>

namespace layerbench::writing {
namespace {

using Preference = std::optional<Layout>;

template <typename... Kinds>
bool isOneOf(const Op& op)
{
    return (std::holds_alternative<Kinds>(op) || ...);
}

/// Those that are not an op's weights.
std::span<const TensorId> dataOperandsOf(const Node& node)
{
    const bool hasNoWeights =
        isOneOf<ops::Binary, ops::Concatenate, ops::MatMul, ops::Attention, ops::Uniform>(node.op);
    return std::span(node.inputs).first(hasNoWeights ? node.inputs.size() : 1);
}

/// The layout that ONNX's op has for its data. An op without one takes any, and passes it on.
Preference preferenceOf(const Op& op, std::size_t rank)
{
    using namespace ops;
    if (isOneOf<Convolution, TransposedConvolution, MaxPool, AveragePool, GroupNorm, Upsample, RandomRotation>(op))
        return channelsFirst(rank);
    if (isOneOf<Linear, QuantizedLinear, MatMul, Attention, CachedAttention, AxisNorm, Transpose>(op))
        return plainLayout(rank);
    if (isOneOf<Recurrent>(op))
        return stepsFirst;
    if (isOneOf<ConvolutionalLstm>(op))
        return layoutMoving(rank, rank - 1, 2);
    if (const auto* norm = std::get_if<BatchNorm>(&op); norm && norm->axis > 0)
        return layoutMoving(rank, norm->axis, 1);
    if (const auto* reduce = std::get_if<Reduce>(&op); reduce && isGlobalPooling(*reduce, rank))
        return channelsFirst(rank);
    return std::nullopt;
}

/// The layout of an operand from which an op without a preference makes its output in the given one.
Preference passedBack(const Graph& graph, const Node& node, TensorId operand, Layout output)
{
    const Shape& shape = graph.tensors[operand].shape;
    if (node.isReshape())
        return layoutAfterReshape(graph.tensors[node.output].shape, output, shape);
    if (isOneOf<ops::Gather>(node.op) && output.back() + 1 == output.size())
        output.pop_back();
    return output.size() == shape.size() ? Preference(output) : std::nullopt;
}

/// The layouts that ops leave their outputs in. What is added to a convolution's output should match it.
std::vector<Preference> madeLayouts(const Graph& graph)
{
    std::vector<Preference> made(graph.tensors.size());
    for (const Node& node : graph.nodes) {
        const std::size_t rank = graph.tensors[node.output].shape.size();
        for (const TensorId input : dataOperandsOf(node)) {
            if (!made[node.output] && !node.isReshape() && graph.tensors[input].shape.size() == rank) {
                const Preference own = preferenceOf(node.op, rank);
                made[node.output] = own ? own : made[input];
            }
        }
    }
    return made;
}

} // namespace

bool isGlobalPooling(const ops::Reduce& op, std::size_t rank)
{
    return (op.reduction == Reduction::Mean || op.reduction == Reduction::Maximum) && rank >= 3 && rank <= 5 &&
           op.axes.first == 1 && op.axes.count == rank - 2;
}

std::vector<Layout> wantedLayouts(const Graph& graph)
{
    const std::vector<Preference> made = madeLayouts(graph);
    std::vector<Preference> wanted(graph.tensors.size());
    for (const Node& node : std::views::reverse(graph.nodes)) {
        const Preference& output = made[node.output] ? made[node.output] : wanted[node.output];
        for (const TensorId input : dataOperandsOf(node)) {
            Preference preference = preferenceOf(node.op, graph.tensors[input].shape.size());
            if (!preference && output)
                preference = passedBack(graph, node, input, *output);
            if (preference)
                wanted[input] = preference;
        }
    }
    std::vector<Layout> layouts;
    layouts.reserve(wanted.size());
    for (TensorId tensor = 0; tensor < wanted.size(); ++tensor)
        layouts.push_back(wanted[tensor].value_or(plainLayout(graph.tensors[tensor].shape.size())));
    return layouts;
}

} // namespace layerbench::writing
