#include "core/catalog/layers/families.h"
#include "core/catalog/layers/shared_lowering.h"

namespace layerbench {
namespace {

using namespace parameters;

/// `channelAxes` are the last two axes of the kernel, as Keras declares them.
TensorId addConvolution(GraphBuilder& graph, const Arguments& arguments, TensorId input, Index groups,
                        const Shape& channelAxes)
{
    const Shape shape = graph.shape(input);
    const std::size_t rank = shape.size() - 2;
    const Index channelsPerGroup = shape.back() / groups;
    const ops::Convolution op{windowOf(arguments, "kernel_size", shape, arguments.integers("dilation_rate", rank)),
                              elementCount(channelAxes) / channelsPerGroup, groups};

    Shape kernelShape = arguments.integers("kernel_size", rank);
    kernelShape.insert(kernelShape.end(), channelAxes.begin(), channelAxes.end());
    // The fan-in is worked out only once the builder has accepted the size, so that it cannot overflow.
    const TensorId kernel = graph.addWeight(kernelShape, {});
    graph.setDistribution(kernel, scaledByFanIn(elementCount(kernelShape) / op.filters));

    graph.markPerExample(input);
    return addActivation(graph, arguments, graph.add(op, withBias(graph, arguments, {input, kernel}, {op.filters})));
}

TensorId lowerConvolution(GraphBuilder& graph, const Arguments& arguments, const std::vector<TensorId>& inputs)
{
    const Index channels = graph.shape(inputs[0]).back();
    const Index filters = arguments.integer("filters");
    const Index groups = arguments.integer("groups");
    if (channels % groups != 0 || filters % groups != 0) {
        throw InputError(translate("Catalog", "'groups' (%1) must divide both the input's channels (%2) and "
                                              "'filters' (%3).")
                             .arg(groups, channels, filters));
    }
    if (elementCount(arguments.integers("strides")) > 1 && elementCount(arguments.integers("dilation_rate")) > 1)
        throw InputError(
            translate("Catalog", "As in Keras, 'strides' and 'dilation_rate' cannot both exceed 1.").text());
    return addConvolution(graph, arguments, inputs[0], groups, {channels / groups, filters});
}

TensorId lowerDepthwise(GraphBuilder& graph, const Arguments& arguments, const std::vector<TensorId>& inputs)
{
    const Index channels = graph.shape(inputs[0]).back();
    return addConvolution(graph, arguments, inputs[0], channels, {channels, arguments.integer("depth_multiplier")});
}

Layer conv2d()
{
    return {
        .name = "Conv2D",
        .aliases = {"Convolution2D"},
        .parameters = withKerasExtras({count("filters"), counts("kernel_size", 2), counts("strides", 2).byDefault(1),
                                       padding(), dataFormat(), counts("dilation_rate", 2).byDefault(1),
                                       count("groups").byDefault(1), activation(), flag("use_bias", true)},
                                      {"kernel", "bias"}),
        .inputs = {.lowestRank = 4, .highestRank = 4},
        .lower = lowerConvolution,
        .presets = {{
            {"Conv2D(filters=8, kernel_size=3, padding=same)@1x8x8x4"},
            {"Conv2D(filters=64, kernel_size=3, padding=same)@2x56x56x64", "ResNet-50"},
            {"Conv2D(filters=128, kernel_size=3, padding=same)@32x28x28x128", "ResNet-50"},
        }},
    };
}

Layer depthwiseConv2d()
{
    return {
        .name = "DepthwiseConv2D",
        .parameters = withKerasExtras({counts("kernel_size", 2), counts("strides", 2).byDefault(1), padding(),
                                       count("depth_multiplier").byDefault(1), dataFormat(),
                                       counts("dilation_rate", 2).byDefault(1), activation(), flag("use_bias", true)},
                                      {"depthwise", "bias"}),
        .inputs = {.lowestRank = 4, .highestRank = 4},
        .lower = lowerDepthwise,
        .presets = {{
            {"DepthwiseConv2D(kernel_size=3, padding=same)@1x8x8x4"},
            {"DepthwiseConv2D(kernel_size=3, padding=same)@4x56x56x128", "MobileNet"},
            {"DepthwiseConv2D(kernel_size=3, padding=same)@96x112x112x32", "MobileNet"},
        }},
    };
}

} // namespace

Family convolutionLayers()
{
    return {"convolution", translate("Catalog", "Convolution").text(), {conv2d(), depthwiseConv2d()}};
}

} // namespace layerbench
