#include "core/graph/cost.h"

#include "core/graph/op_geometry.h"

#include <algorithm>

namespace layerbench {
namespace {

struct Flops
{
    double forward = 0;
    double gradients = 0;
};

/// Counts only work that no implementation can skip, so that a rate derived from it never flatters.
struct FlopCounter
{
    std::vector<Shape> inputs;
    Shape output;
    std::vector<bool> wanted; ///< for each input, whether it gets a gradient

    double ifWanted(std::size_t input, double flops) const
    {
        return input < wanted.size() && wanted[input] ? flops : 0;
    }

    /// What a normalization saves where it has weights, and they are frozen.
    double savedByFreezing(double perElement) const
    {
        return inputs.size() > 1 && !wanted[1] ? perElement * outputs() : 0;
    }

    double outputs() const { return static_cast<double>(elementCount(output)); }

    double elements(std::size_t input) const { return static_cast<double>(elementCount(inputs[input])); }

    /// The gradient of each factor is a product of the same size.
    Flops products(double multiplyAdds) const
    {
        return {2 * multiplyAdds, ifWanted(0, 2 * multiplyAdds) + ifWanted(1, 2 * multiplyAdds)};
    }

    /// Those of a state with a recurrent kernel. The state's gradient is needed for any other.
    Flops stateProducts(double multiplyAdds, std::size_t kernel) const
    {
        return {2 * multiplyAdds, 2 * multiplyAdds + ifWanted(kernel, 2 * multiplyAdds)};
    }

    Flops operator()(const ops::Convolution& op) const
    {
        const Index depth = tapCount(op.window) * (inputs[0].back() / op.groups);
        return products(outputs() * static_cast<double>(depth) * shareInside(op.window, inputs[0], output));
    }
    Flops operator()(const ops::TransposedConvolution& op) const
    {
        return products(elements(0) * static_cast<double>(tapCount(op.window) * op.filters) *
                        shareInside(op.window, output, inputs[0]));
    }
    Flops operator()(const ops::Linear& op) const
    {
        return products(outputs() * static_cast<double>(linearSizes(op, inputs[0], inputs[1]).depth));
    }
    Flops operator()(const ops::QuantizedLinear& /*op*/) const { return (*this)(ops::Linear{}); }
    Flops operator()(const ops::MatMul& op) const
    {
        return products(outputs() * static_cast<double>(matMulSizes(inputs[0], inputs[1], op).product.depth));
    }
    Flops operator()(const ops::Recurrent& op) const
    {
        // The first step multiplies a zero state.
        const RecurrentSizes sizes = recurrentSizes(inputs[0], inputs[2]);
        const auto sums = static_cast<double>(gateCount(op.cell) * sizes.batch * sizes.units);
        const Flops ofInput = products(sums * static_cast<double>(sizes.steps * sizes.features));
        const Flops ofState = stateProducts(sums * static_cast<double>((sizes.steps - 1) * sizes.units), 2);
        return {ofInput.forward + ofState.forward, ofInput.gradients + ofState.gradients};
    }
    Flops operator()(const ops::ConvolutionalLstm& op) const
    {
        const Shape image(inputs[0].begin() + 1, inputs[0].end());
        const auto steps = static_cast<double>(inputs[0][1]);
        return stateProducts(elements(0) * (steps - 1) / steps *
                                 static_cast<double>(tapCount(op.window) * output.back()) *
                                 shareInside(op.window, image, image),
                             1);
    }
    Flops operator()(const ops::Attention& op) const
    {
        const AttentionSizes sizes = attentionSizes(inputs[0], inputs[2]);
        const Index triangle = op.causal ? std::min(sizes.queries, sizes.keys) : 0;
        const Index scores = triangle * (triangle + 1) / 2 + (sizes.queries - triangle) * sizes.keys;
        const double perFeature = 2 * static_cast<double>(scores) * static_cast<double>(sizes.batch * sizes.heads);
        const double scoring = perFeature * static_cast<double>(sizes.keySize);
        const double mixing = perFeature * static_cast<double>(sizes.valueSize);
        return {scoring + mixing, ifWanted(0, scoring) + ifWanted(1, scoring) + ifWanted(2, mixing) +
                                      (wanted[0] || wanted[1] ? mixing : 0)};
    }
    Flops operator()(const ops::CachedAttention& /*op*/) const
    {
        const AttentionSizes sizes = cachedAttentionSizes(inputs);
        const double meanSeen = static_cast<double>(sizes.keys) - static_cast<double>(sizes.queries - 1) / 2;
        return {4 * outputs() * meanSeen};
    }
    Flops pooling(const Window& window) const
    {
        return {outputs() * static_cast<double>(tapCount(window)) * shareInside(window, inputs[0], output), outputs()};
    }
    Flops operator()(const ops::MaxPool& op) const { return pooling(op.window); }
    Flops operator()(const ops::AveragePool& op) const { return pooling(op.window); }
    Flops operator()(const ops::BatchNorm& op) const { return {2 * outputs(), (op.isFrozen ? 1 : 10) * outputs()}; }
    Flops operator()(const ops::AxisNorm& op) const
    {
        const bool isStandard = op.kind == ops::AxisNorm::Kind::Standard;
        return {(isStandard ? 7 : 3) * outputs(),
                (isStandard ? 9 : 5) * outputs() - savedByFreezing(isStandard ? 3 : 2)};
    }
    Flops operator()(const ops::GroupNorm& /*op*/) const { return {5 * outputs(), 9 * outputs() - savedByFreezing(3)}; }
    Flops operator()(const ops::Softmax& /*op*/) const { return {5 * outputs(), 4 * outputs()}; }
    Flops operator()(const ops::Reduce& /*op*/) const { return {elements(0), outputs()}; }
    Flops operator()(const ops::Gather& /*op*/) const { return {0, outputs()}; }
    Flops operator()(const ops::Upsample& op) const { return {op.interpolates ? 2 * outputs() : 0, outputs()}; }
    Flops operator()(const ops::RandomRotation& /*op*/) const { return {6 * outputs(), 0}; }
    Flops operator()(const ops::Reshape& /*op*/) const { return {}; }
    Flops operator()(const ops::Transpose& /*op*/) const { return {}; }
    Flops operator()(const ops::Pad& /*op*/) const { return {}; }
    Flops operator()(const ops::Concatenate& /*op*/) const { return {}; }
    Flops operator()(const ops::Transfer& /*op*/) const { return {}; }
    template <typename ElementwiseOp>
    Flops operator()(const ElementwiseOp& /*op*/) const
    {
        return {outputs(), outputs()};
    }
};

/// The elements of each tensor that a call must read. Strides and ids can leave most of a tensor untouched.
std::vector<double> elementsTouched(const Graph& graph)
{
    std::vector<double> touched;
    touched.reserve(graph.tensors.size());
    for (const TensorInfo& tensor : graph.tensors)
        touched.push_back(static_cast<double>(elementCount(tensor.shape)));

    for (const Node& node : graph.nodes) {
        const Shape& output = graph.tensors[node.output].shape;
        const auto limitByWindow = [&](const Window& window) {
            const Shape& input = graph.tensors[node.inputs[0]].shape;
            for (std::size_t i = 0; i < window.size(); ++i) {
                const auto read = static_cast<double>(std::min(input[i + 1], output[i + 1] * window[i].size));
                touched[node.inputs[0]] *= read / static_cast<double>(input[i + 1]);
            }
        };
        if (const auto* convolution = std::get_if<ops::Convolution>(&node.op))
            limitByWindow(convolution->window);
        else if (const auto* pool = std::get_if<ops::MaxPool>(&node.op))
            limitByWindow(pool->window);
        else if (const auto* average = std::get_if<ops::AveragePool>(&node.op))
            limitByWindow(average->window);
        else if (std::holds_alternative<ops::Pad>(node.op))
            touched[node.inputs[0]] = std::min(touched[node.inputs[0]], touched[node.output]);
        else if (std::holds_alternative<ops::Gather>(node.op))
            touched[node.inputs[1]] = std::min(touched[node.inputs[1]], touched[node.output]);
    }
    return touched;
}

/// Each weight is written, and Adam reads and writes two moments.
void addUpdates(Cost& cost, const Graph& graph, const std::vector<double>& touched)
{
    const bool isAdam = graph.training.value().optimizer != Optimizer::Sgd;
    for (const TensorId weight : graph.trainableWeights()) {
        cost.flops += (isAdam ? 12 : 2) * static_cast<double>(elementCount(graph.tensors[weight].shape));
        cost.bytes += (isAdam ? 5 : 1) * bytesPerElement(graph.tensors[weight].type) * touched[weight];
    }
}

} // namespace

Cost costOf(const Graph& graph, Pass pass)
{
    const bool gradients = pass != Pass::Forward;
    Cost cost;
    if (graph.isView())
        return cost;
    for (const Node& node : graph.nodes) {
        FlopCounter counter{graph.shapesOf(node.inputs), graph.tensors[node.output].shape};
        for (const TensorId input : node.inputs)
            counter.wanted.push_back(graph.tensors[input].differentiable);
        const Flops flops = std::visit(counter, node.op);
        cost.flops += flops.forward + (gradients && graph.tensors[node.output].differentiable ? flops.gradients : 0);
        if (std::holds_alternative<ops::CachedAttention>(node.op)) // the new keys and values are written
            cost.bytes += 2 * bytesPerElement(DataType::F32) * counter.elements(1);
    }
    const std::vector<double> touched = elementsTouched(graph);
    for (TensorId id = 0; id < graph.tensors.size(); ++id) {
        const TensorInfo& tensor = graph.tensors[id];
        if (tensor.role == TensorRole::Intermediate)
            continue;
        const Index gradientElements = gradients && tensor.differentiable ? elementCount(tensor.shape) : 0;
        const double bytes = tensor.quantization ? static_cast<double>(tensor.bytesIn(DataType::F32))
                                                 : bytesPerElement(tensor.type) * touched[id];
        cost.bytes += bytes + bytesPerElement(tensor.type) * static_cast<double>(gradientElements);
        cost.fixedBytes += tensor.hasFixedSize() ? bytes : 0;
    }
    if (graph.training)
        addUpdates(cost, graph, touched);
    return cost;
}

Cost costIn(DataType type, Cost inF32)
{
    const double numbers = (inF32.bytes - inF32.fixedBytes) / bytesPerElement(DataType::F32);
    inF32.bytes = inF32.fixedBytes + numbers * bytesPerElement(type);
    return inF32;
}

} // namespace layerbench
