#include "core/catalog/layers/families.h"
#include "core/catalog/layers/shared_lowering.h"

namespace layerbench {
namespace {

using namespace parameters;

Parameter epsilon()
{
    return real("epsilon", 1e-3, 1e-30, 1e3);
}

std::vector<TensorId> withGammaAndBeta(GraphBuilder& graph, const Arguments& arguments, TensorId input,
                                       const Shape& shape)
{
    std::vector inputs{input};
    if (arguments.flag("scale"))
        inputs.push_back(graph.addWeight(shape, positiveValues));
    if (arguments.flag("center"))
        inputs.push_back(graph.addWeight(shape, biasValues));
    return inputs;
}

TensorId lowerBatchNormalization(GraphBuilder& graph, const Arguments& arguments, const std::vector<TensorId>& inputs)
{
    const Shape shape = graph.shape(inputs[0]);
    const std::size_t axis = axesOf(arguments, shape).first;
    std::vector<TensorId> operands = withGammaAndBeta(graph, arguments, inputs[0], {shape[axis]});
    operands.push_back(graph.addUntrainedWeight({shape[axis]}, biasValues));
    operands.push_back(graph.addUntrainedWeight({shape[axis]}, positiveValues));
    return graph.add(ops::BatchNorm{axis, arguments.real("epsilon"), arguments.flag("scale"), arguments.flag("center")},
                     operands);
}

TensorId lowerLayerNormalization(GraphBuilder& graph, const Arguments& arguments, const std::vector<TensorId>& inputs)
{
    const Shape shape = graph.shape(inputs[0]);
    const ops::AxisRange axes = axesOf(arguments, shape);
    const auto sizes = std::span(shape).subspan(axes.first, axes.count);
    return graph.add(ops::AxisNorm{axes, arguments.real("epsilon"), arguments.flag("scale"), arguments.flag("center")},
                     withGammaAndBeta(graph, arguments, inputs[0], Shape(sizes.begin(), sizes.end())));
}

Layer batchNormalization()
{
    return {
        .name = "BatchNormalization",
        // The momentum shapes the moving statistics only, on which neither outputs nor gradients of a call depend.
        .parameters = withKerasExtras({axis("axis"), real("momentum", 0.99, 0, 1), epsilon(), flag("center", true),
                                       flag("scale", true), fixed("synchronized", false).endingPositions(),
                                       refused("moving_mean_initializer"), refused("moving_variance_initializer")},
                                      {"beta", "gamma"}),
        .inputs = {.lowestRank = 2},
        .lower = lowerBatchNormalization,
        .presets = {{
            {"BatchNormalization@2x4x4x8"},
            {"BatchNormalization@4x56x56x256", "ResNet-50"},
            {"BatchNormalization@64x56x56x256", "ResNet-50"},
        }},
    };
}

Layer layerNormalization()
{
    return {
        .name = "LayerNormalization",
        .parameters = withKerasExtras({neighbouringAxes("axis"), epsilon(), flag("center", true), flag("scale", true),
                                       fixed("rms_scaling", false).endingPositions()},
                                      {"beta", "gamma"}),
        .lower = lowerLayerNormalization,
        .presets = {{
            {"LayerNormalization@1x4x32"},
            {"LayerNormalization@16x128x768", "BERT-base"},
            {"LayerNormalization@128x512x768", "BERT-base"},
        }},
    };
}

} // namespace

Family normalizationLayers()
{
    return {
        "normalization", translate("Catalog", "Normalization").text(), {batchNormalization(), layerNormalization()}};
}

} // namespace layerbench
