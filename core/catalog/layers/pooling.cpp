#include "core/catalog/layers/families.h"
#include "core/catalog/layers/shared_lowering.h"

namespace layerbench {
namespace {

using namespace parameters;

TensorId lowerMaxPooling(GraphBuilder& graph, const Arguments& arguments, const std::vector<TensorId>& inputs)
{
    const Shape shape = graph.shape(inputs[0]);
    const std::vector<Index> adjacentTaps(shape.size() - 2, 1);
    return graph.add(ops::MaxPool{windowOf(arguments, "pool_size", shape, adjacentTaps)}, inputs);
}

Layer maxPooling2d()
{
    return {
        .name = "MaxPooling2D",
        .aliases = {"MaxPool2D"},
        .parameters = withKerasExtras({counts("pool_size", 2).byDefault(2),
                                       counts("strides", 2).byDefaultLike("pool_size"), padding(), dataFormat()}),
        .inputs = {.lowestRank = 4, .highestRank = 4},
        .lower = lowerMaxPooling,
        .presets = {{
            {"MaxPooling2D@1x8x8x4"},
            {"MaxPooling2D(pool_size=3, strides=2, padding=same)@4x112x112x64", "ResNet-50"},
            {"MaxPooling2D(pool_size=3, strides=2, padding=same)@64x112x112x64", "ResNet-50"},
        }},
    };
}

} // namespace

Family poolingLayers()
{
    return {"pooling", translate("Catalog", "Pooling").text(), {maxPooling2d()}};
}

} // namespace layerbench
