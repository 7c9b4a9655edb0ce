#include "core/catalog/layers/families.h"
#include "core/catalog/layers/shared_lowering.h"

#include <cmath>

namespace layerbench {
namespace {

using namespace parameters;

/// The inputs are query, value and key, as in Keras's call. One that is left out is the one before it.
TensorId lowerMultiHeadAttention(GraphBuilder& graph, const Arguments& arguments, const std::vector<TensorId>& inputs)
{
    for (const TensorId input : inputs)
        graph.markPerExample(input);
    const Index heads = arguments.integer("num_heads");
    const Shape keyAxes{heads, arguments.integer("key_dim")};
    const TensorId valueInput = inputs[inputs.size() > 1 ? 1 : 0];

    const TensorId query = addProjection(graph, arguments, inputs.front(), 1, keyAxes);
    const TensorId key = addProjection(graph, arguments, inputs.back(), 1, keyAxes);
    const TensorId value = addProjection(graph, arguments, valueInput, 1, {heads, arguments.integer("value_dim")});
    const TensorId context =
        graph.add(ops::Attention{arguments.flag("use_causal_mask"), 1 / std::sqrt(arguments.integer("key_dim"))},
                  {query, key, value});

    const bool likeQuery = arguments.value("output_shape").isNone();
    return addProjection(graph, arguments, context, 2,
                         likeQuery ? Shape{graph.shape(inputs[0]).back()} : arguments.integers("output_shape"));
}

Layer multiHeadAttention()
{
    return {
        .name = "MultiHeadAttention",
        .parameters = withKerasExtras(
            {count("num_heads"), count("key_dim"), count("value_dim").byDefaultLike("key_dim"), fixed("dropout", 0),
             flag("use_bias", true), optionalShape("output_shape"), refused("attention_axes"),
             refused("flash_attention"), refused("seed").endingPositions(), flag("use_causal_mask", false)},
            {"kernel", "bias"}),
        .inputs = {.fewest = 1, .most = 3, .lowestRank = 3, .highestRank = 3},
        .lower = lowerMultiHeadAttention,
        .presets = {{
            {"MultiHeadAttention(num_heads=2, key_dim=8)@1x4x16"},
            {"MultiHeadAttention(num_heads=12, key_dim=64)@1x128x768", "BERT-base"},
            {"MultiHeadAttention(num_heads=12, key_dim=64)@2x512x768", "BERT-base"},
        }},
    };
}

} // namespace

Family attentionLayers()
{
    return {"attention", translate("Catalog", "Attention").text(), {multiHeadAttention()}};
}

} // namespace layerbench
