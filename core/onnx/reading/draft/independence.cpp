#include "core/onnx/reading/draft/independence.h"

namespace layerbench::onnx_reading {
namespace {

/// Whether position i of the output's first axis needs only that position of the operands that are no weights.
struct KeepsExamplesApart
{
    const Graph& graph;
    const Node& node;

    bool isWeight(TensorId tensor) const { return graph.tensors[tensor].role == TensorRole::Weight; }
    const Shape& output() const { return graph.tensors[node.output].shape; }
    bool hasOnlyWeightsBeside() const
    {
        return !isWeight(node.inputs[0]) &&
               std::all_of(node.inputs.begin() + 1, node.inputs.end(), [this](TensorId id) { return isWeight(id); });
    }
    bool hasNoWeights() const
    {
        return std::ranges::none_of(node.inputs, [this](TensorId id) { return isWeight(id); });
    }
    bool broadcastsOnlyWeights() const
    {
        return std::ranges::all_of(node.inputs, [this](TensorId id) {
            const Shape& shape = graph.tensors[id].shape;
            const Index first = shape.size() == output().size() ? shape[0] : 1;
            return first == (isWeight(id) ? 1 : output()[0]);
        });
    }

    bool operator()(const ops::Binary& /*op*/) const { return broadcastsOnlyWeights(); }
    bool operator()(const ops::ParametricRelu& /*op*/) const { return broadcastsOnlyWeights(); }
    bool operator()(const ops::MatMul& /*op*/) const { return output().size() > 2 && broadcastsOnlyWeights(); }
    bool operator()(const ops::Attention& /*op*/) const { return hasNoWeights(); }
    bool operator()(const ops::Concatenate& op) const { return op.axis > 0 && hasNoWeights(); }
    bool operator()(const ops::BatchNorm& op) const { return op.axis > 0 && hasOnlyWeightsBeside(); }
    bool operator()(const ops::AxisNorm& op) const { return op.axes.first > 0 && hasOnlyWeightsBeside(); }
    bool operator()(const ops::Softmax& op) const { return op.axes.first > 0 && hasNoWeights(); }
    bool operator()(const ops::Reduce& op) const { return op.axes.first > 0 && hasNoWeights(); }
    bool operator()(const ops::Transpose& op) const { return op.axes[0] == 0 && hasNoWeights(); }
    bool operator()(const ops::Pad& op) const { return op.before[0] == 0 && op.after[0] == 0 && hasNoWeights(); }

    template <typename OtherOp>
    bool operator()(const OtherOp& /*op*/) const
    {
        using namespace ops;
        return isAnyOf<OtherOp, Convolution, TransposedConvolution, Linear, MaxPool, AveragePool, GroupNorm, Unary,
                       Affine, Rectifier, Elu, Recurrent, Gather, Upsample, Reshape> &&
               hasOnlyWeightsBeside();
    }

    template <typename Wanted, typename... Ops>
    static constexpr bool isAnyOf = (std::is_same_v<Wanted, Ops> || ...);
};

} // namespace

void markIndependentExamples(Graph& graph)
{
    const Index batch = graph.tensors[graph.inputs[0]].shape[0];
    const auto keepsThemApart = [&](const Node& node) {
        return graph.tensors[node.output].shape[0] % batch == 0 && std::visit(KeepsExamplesApart{graph, node}, node.op);
    };
    std::vector<TensorId> ends = graph.inputs;
    ends.insert(ends.end(), graph.outputs.begin(), graph.outputs.end());
    if (batch == 1 || !std::ranges::all_of(graph.nodes, keepsThemApart) ||
        std::ranges::any_of(ends, [&](TensorId end) { return graph.tensors[end].shape[0] != batch; }))
        return;
    for (const TensorId end : ends)
        graph.tensors[end].perExample = true;
}

} // namespace layerbench::onnx_reading
