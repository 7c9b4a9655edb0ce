#include "core/catalog/layers/families.h"
#include "core/catalog/layers/shared_lowering.h"

namespace layerbench {
namespace {

using namespace parameters;

constexpr std::size_t mostMerged = 32;

void markMerged(GraphBuilder& graph, const Inputs& inputs)
{
    for (const TensorId input : inputs) {
        if (graph.shape(input)[0] != graph.shape(inputs[0])[0]) {
            throw InputError(translate("Catalog", "The inputs must have one batch size, not %1 and %2.")
                                 .arg(graph.shape(inputs[0])[0], graph.shape(input)[0]));
        }
        graph.markPerExample(input);
    }
}

/// Unlike NumPy, Keras keeps the batch axis first, and inserts the missing axes after it.
template <BinaryFunction Function>
TensorId lowerMerge(GraphBuilder& graph, const Arguments& /*arguments*/, const Inputs& inputs)
{
    markMerged(graph, inputs);
    std::size_t rank = 0;
    for (const TensorId input : inputs)
        rank = std::max(rank, graph.shape(input).size());
    Inputs aligned;
    for (const TensorId input : inputs) {
        Shape shape = graph.shape(input);
        shape.insert(shape.begin() + 1, rank - shape.size(), 1);
        aligned.push_back(addReshape(graph, input, shape));
    }
    TensorId merged = aligned[0];
    for (const TensorId input : std::span(aligned).subspan(1))
        merged = graph.add(ops::Binary{Function}, {merged, input});
    return merged;
}

TensorId lowerAverage(GraphBuilder& graph, const Arguments& arguments, const Inputs& inputs)
{
    return graph.add(ops::Affine{1 / static_cast<double>(inputs.size())},
                     {lowerMerge<BinaryFunction::Add>(graph, arguments, inputs)});
}

TensorId lowerConcatenate(GraphBuilder& graph, const Arguments& arguments, const Inputs& inputs)
{
    const ops::AxisRange axes = axesOf(arguments, graph.shape(inputs[0]));
    const TensorId output = graph.add(ops::Concatenate{axes.first}, inputs);
    for (const TensorId input : inputs)
        markPerExampleOutside(graph, axes, input);
    return output;
}

/// One input of Dot, as a batch of matrices.
struct DotFactor
{
    DotFactor(GraphBuilder& graph, TensorId input, Index givenAxis, bool normalizes) : otherAxes(graph.shape(input))
    {
        const Index rank = std::ssize(otherAxes);
        const Index axis = givenAxis < 0 ? givenAxis + rank : givenAxis;
        if (axis < 1 || axis >= rank) {
            throw InputError(translate("Catalog", "'axes' must name an axis of %1 other than the batch, not %2.")
                                 .arg(shapeText(otherAxes), givenAxis));
        }
        const auto position = static_cast<std::size_t>(axis);
        if (normalizes)
            input = addUnitLength(graph, {position}, input);
        const Index batch = otherAxes[0];
        const Index depth = otherAxes[axis];
        otherAxes.erase(otherAxes.begin() + axis);
        otherAxes.erase(otherAxes.begin());

        hasDepthFirst = axis == 1;
        if (!hasDepthFirst)
            input = addTranspose(graph, input, axesMoving(rank, position, rank - 1));
        const Index others = elementCount(otherAxes);
        matrices = addReshape(graph, input, hasDepthFirst ? Shape{batch, depth, others} : Shape{batch, others, depth});
    }

    Shape otherAxes; ///< those that are neither the batch nor summed over
    bool hasDepthFirst = false;
    TensorId matrices = 0;
};

TensorId lowerDot(GraphBuilder& graph, const Arguments& arguments, const Inputs& inputs)
{
    markMerged(graph, inputs);
    const std::vector<Index> axes = arguments.integers("axes", 2);
    const DotFactor left(graph, inputs[0], axes[0], arguments.flag("normalize"));
    const DotFactor right(graph, inputs[1], axes[1], arguments.flag("normalize"));
    const TensorId product =
        graph.add(ops::MatMul{left.hasDepthFirst, !right.hasDepthFirst}, {left.matrices, right.matrices});
    Shape shape{graph.shape(product)[0]};
    shape.insert(shape.end(), left.otherAxes.begin(), left.otherAxes.end());
    shape.insert(shape.end(), right.otherAxes.begin(), right.otherAxes.end());
    shape.resize(std::max<std::size_t>(shape.size(), 2), 1);
    return addReshape(graph, product, shape);
}

Layer elementwiseMerge(const std::string& name, Lowering lower, std::size_t mostInputs = mostMerged)
{
    return {
        .name = name,
        .parameters = withKerasExtras({}),
        .inputs = {.fewest = 2, .most = mostInputs},
        .lower = lower,
        .presets = presetsOf(name, {{
                                       {"@1x64,1x64"},
                                       {"@2x56x56x256,2x56x56x256", "ResNet-50"},
                                       {"@64x56x56x256,64x56x56x256", "ResNet-50"},
                                   }}),
    };
}

Layer multiply()
{
    Layer layer = elementwiseMerge("Multiply", lowerMerge<BinaryFunction::Multiply>);
    layer.presets[1] = {"Multiply@2x56x56x256,2x1x1x256", "SE-ResNet-50"};
    layer.presets[2] = {"Multiply@64x56x56x256,64x1x1x256", "SE-ResNet-50"};
    return layer;
}

} // namespace

Family mergeLayers()
{
    const Layer concatenate{
        .name = "Concatenate",
        .parameters = withKerasExtras({axis("axis")}),
        .inputs = {.fewest = 2, .most = mostMerged},
        .lower = lowerConcatenate,
        .presets = {{
            {"Concatenate@1x64,1x32"},
            {"Concatenate@4x56x56x128,4x56x56x32", "DenseNet-121"},
            {"Concatenate@96x56x56x128,96x56x56x32", "DenseNet-121"},
        }},
    };
    const Layer dot{
        .name = "Dot",
        .parameters = withKerasExtras({counts("axes", 2, -Index{maximumRank}), flag("normalize", false)}),
        .inputs = {.fewest = 2, .most = 2, .lowestRank = 2},
        .lower = lowerDot,
        .presets = {{
            {"Dot(axes=1)@1x64,1x64"},
            {"Dot(axes=2)@256x27x128,256x27x128", "DLRM"},
            {"Dot(axes=2)@8192x27x128,8192x27x128", "DLRM"},
        }},
    };
    using enum BinaryFunction;
    return {"merge",
            QT_TRANSLATE_NOOP("Catalog", "Merge"),
            {elementwiseMerge("Add", lowerMerge<Add>), elementwiseMerge("Average", lowerAverage), concatenate, dot,
             elementwiseMerge("Maximum", lowerMerge<Maximum>), elementwiseMerge("Minimum", lowerMerge<Minimum>),
             multiply(), elementwiseMerge("Subtract", lowerMerge<Subtract>, 2)}};
}

} // namespace layerbench
