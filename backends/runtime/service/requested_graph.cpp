#include "backends/runtime/service/requested_graph.h"

#include "core/graph/shape_inference.h"

#include <numeric>

namespace layerbench {
namespace {

/// Whether an op has the operands that core/graph/ops.h lists, with every axis that it names.
struct OperandFit
{
    std::vector<Shape> inputs;

    bool has(std::size_t fewest, std::size_t optional = 0) const
    {
        return inputs.size() >= fewest && inputs.size() <= fewest + optional;
    }
    template <typename Norm>
    bool hasNormWeights(const Norm& op, std::size_t others) const
    {
        return has(others + (op.scale ? 1 : 0) + (op.center ? 1 : 0));
    }
    std::size_t rank(std::size_t input = 0) const { return inputs[input].size(); }
    bool spans(ops::AxisRange axes) const { return axes.first + axes.count <= rank(); }
    bool isImage(std::size_t spatialAxes, std::size_t others = 2) const
    {
        return spatialAxes >= 1 && spatialAxes <= 3 && rank() == spatialAxes + others;
    }
    bool slides(const Window& window, std::size_t others = 2) const
    {
        const auto moves = [](const WindowAxis& axis) {
            return std::min({axis.size, axis.stride, axis.dilation}) >= 1 && axis.extent() <= maximumElementCount;
        };
        return isImage(window.size(), others) && std::ranges::all_of(window, moves);
    }
    bool divides(Index groups) const { return groups >= 1 && rank() >= 2 && inputs[0].back() % groups == 0; }

    bool operator()(const ops::Convolution& op) const { return has(2, 1) && slides(op.window) && divides(op.groups); }
    bool operator()(const ops::TransposedConvolution& op) const { return has(2, 1) && slides(op.window); }
    bool operator()(const ops::Linear& op) const { return has(2, 1) && op.contractedAxes <= std::min(rank(), rank(1)); }
    bool operator()(const ops::QuantizedLinear& op) const
    {
        const auto [bits, groupSize] = op.quantization;
        return has(2, 1) && rank() >= 1 && rank(1) == 2 && inputs[0].back() == inputs[1][0] &&
               (inputs.size() == 2 || inputs[2] == Shape{inputs[1][1]}) &&
               (bits == 8 || (bits == 4 && groupSize >= 2 && groupSize % 2 == 0));
    }
    bool operator()(const ops::CachedAttention& /*op*/) const
    {
        if ((!has(3) && !has(5)) || std::ranges::any_of(inputs, [](const Shape& each) { return each.size() != 4; }))
            return false;
        const Shape& key = inputs[1];
        return has(3) || (inputs[3] == inputs[4] && inputs[3] == Shape{key[0], key[2], inputs[3][2], key[3]});
    }
    bool operator()(const ops::MatMul& /*op*/) const { return has(2) && rank() >= 2 && rank(1) >= 2; }
    bool operator()(const ops::MaxPool& op) const { return has(1) && slides(op.window); }
    bool operator()(const ops::AveragePool& op) const { return has(1) && slides(op.window); }
    bool operator()(const ops::BatchNorm& op) const { return hasNormWeights(op, 3) && op.axis < rank(); }
    bool operator()(const ops::AxisNorm& op) const { return hasNormWeights(op, 1) && spans(op.axes); }
    bool operator()(const ops::GroupNorm& op) const { return hasNormWeights(op, 1) && divides(op.groups); }
    bool operator()(const ops::Softmax& op) const { return has(1) && spans(op.axes); }
    bool operator()(const ops::ParametricRelu& /*op*/) const { return has(2); }
    bool operator()(const ops::Binary& /*op*/) const { return has(2); }
    bool operator()(const ops::Reduce& op) const { return has(1) && spans(op.axes); }
    bool operator()(const ops::Recurrent& /*op*/) const { return has(3, 1) && rank() == 3 && rank(2) == 2; }
    bool operator()(const ops::ConvolutionalLstm& op) const { return has(2) && slides(op.window, 3); }
    bool operator()(const ops::Attention& /*op*/) const
    {
        return has(3) && rank() == 4 && rank(1) == 4 && rank(2) == 4;
    }
    bool operator()(const ops::Gather& /*op*/) const { return has(2) && rank(1) == 2; }
    bool operator()(const ops::Upsample& op) const { return has(1) && isImage(op.factors.size()); }
    bool operator()(const ops::RandomRotation& /*op*/) const { return has(1) && isImage(2); }
    bool operator()(const ops::Noise& op) const
    {
        return has(1) && op.drawShape.size() == rank() && broadcastShape(op.drawShape, inputs[0]) == inputs[0];
    }
    bool operator()(const ops::Uniform& /*op*/) const { return has(0); }
    bool operator()(const ops::Pad& op) const
    {
        return has(1) && op.before.size() == rank() && op.after.size() == rank();
    }
    bool operator()(const ops::Concatenate& op) const { return !inputs.empty() && op.axis < rank(); }
    bool operator()(const ops::Transpose& op) const
    {
        std::vector<std::size_t> axes(op.axes.size());
        std::iota(axes.begin(), axes.end(), 0);
        return has(1) && axes.size() == rank() && std::ranges::is_permutation(op.axes, axes);
    }
    template <typename OpOfOneOperand>
    bool operator()(const OpOfOneOperand& /*op*/) const
    {
        return has(1);
    }
};

bool isSound(const TensorInfo& tensor)
{
    double count = 1; // an integer could overflow
    for (const Index size : tensor.shape)
        count *= static_cast<double>(std::max<Index>(size, 0));
    return count >= 1 && count <= static_cast<double>(maximumElementCount) && tensor.shape.size() <= maximumRank &&
           (!tensor.isByDiagonal || tensor.shape.size() == 2) && (!tensor.perExample || !tensor.shape.empty()) &&
           (!tensor.rotary || (tensor.shape.size() == 3 && tensor.shape[1] == 1 && tensor.shape[2] % 2 == 0));
}

bool fitsItsTensors(const Graph& graph, const Node& node)
{
    const std::vector<Shape> inputs = graph.shapesOf(node.inputs);
    const Shape& output = graph.tensors[node.output].shape;
    return std::visit(OperandFit{inputs}, node.op) && inferShape(node.op, inputs) == output &&
           (!node.isReshape() || elementCount(output) == elementCount(inputs[0]));
}

/// A backend keeps a quantised kernel and a cache in a form that only their own op can read.
void requireOwnWeights(const Graph& graph)
{
    const std::vector<int> readings = graph.readings();
    const auto require = [&](TensorId tensor) {
        if (readings[tensor] > 1 || std::ranges::count(graph.weights, tensor) == 0)
            throw unsupported("A quantised kernel or a cache must be a weight that only one op reads.");
    };
    for (const Node& node : graph.nodes) {
        if (std::holds_alternative<ops::QuantizedLinear>(node.op))
            require(node.inputs[1]);
        if (std::holds_alternative<ops::CachedAttention>(node.op))
            std::ranges::for_each(std::span(node.inputs).subspan(3), require);
    }
}

void requireSound(const Graph& graph)
{
    if (const auto odd = std::ranges::find_if_not(graph.tensors, isSound); odd != graph.tensors.end())
        throw InputError(Message("The graph cannot have a tensor of the shape %1.").arg(shapeText(odd->shape)));
    std::vector<bool> isMade(graph.tensors.size());
    const auto make = [&](TensorId tensor) {
        if (tensor >= isMade.size() || isMade[tensor])
            throw InputError(Message("The graph's tensor %1 is not listed, or is made twice.").arg(tensor));
        isMade[tensor] = true;
    };
    const auto read = [&](TensorId tensor) {
        if (tensor >= isMade.size() || !isMade[tensor])
            throw InputError(Message("The graph's tensor %1 is read before it is made.").arg(tensor));
    };
    for (const std::vector<TensorId>* given : {&graph.inputs, &graph.weights, &graph.constants})
        std::ranges::for_each(*given, make);
    for (const Node& node : graph.nodes) {
        std::ranges::for_each(node.inputs, read);
        make(node.output);
        if (!fitsItsTensors(graph, node))
            throw InputError(
                Message("The op that makes the graph's tensor %1 does not fit its tensors.").arg(node.output));
    }
    std::ranges::for_each(graph.outputs, read);
    if (graph.inputs.empty() || graph.outputs.empty())
        throw InputError("The graph needs an input and an output.");
    requireOwnWeights(graph);
}

} // namespace

const Graph& graphOf(const PrepareRequest& request)
{
    if (!request.graph)
        throw InputError("'prepare' has no 'graph', which this worker's hello asks for.");
    requireSound(*request.graph);
    return *request.graph;
}

void requireRunnable(const Graph& graph, Pass pass)
{
    if (const std::optional<std::string> why = pass == Pass::Forward ? std::nullopt : graph.whyNoGradients())
        throw unsupported(*why);
    if (!graph.omission.empty())
        throw unsupported(graph.omission);
}

} // namespace layerbench
