#include "core/catalog/layers/families.h"
#include "core/catalog/layers/shared_lowering.h"
#include "core/graph/op_geometry.h"
#include "core/graph/shape_inference.h"

#include <cmath>

namespace layerbench {
namespace {

using namespace parameters;

constexpr InputRule queryValueAndKey{.fewest = 1, .most = 3, .lowestRank = 3, .highestRank = 3};

/// The inputs are query, value and key, as in Keras's call. One that is left out is the one before it.
struct AttentionInputs
{
    AttentionInputs(GraphBuilder& graph, const Inputs& inputs)
        : query(inputs.front()), value(inputs[inputs.size() > 1 ? 1 : 0]), key(inputs.back())
    {
        for (const TensorId input : inputs)
            graph.markPerExample(input);
    }

    TensorId query;
    TensorId value;
    TensorId key;
};

struct Heads
{
    Index queryHeads = 1;
    Index keyHeads = 1;
    Index keySize = 1;
    Index valueSize = 1;
};

/// Added to scores of [queries, keys], it leaves query i the keys 0 to i.
TensorId addCausalOffsets(GraphBuilder& graph, Index queries, Index keys)
{
    constexpr float masked = -3e4F; // which every data type can hold
    std::vector diagonals(queries + keys - 1, masked);
    std::fill_n(diagonals.begin(), queries, 0.0F);
    const TensorId offsets = graph.addConstant(std::move(diagonals));
    TensorInfo& info = graph.graph().tensors[offsets];
    info.shape = {queries, keys};
    info.isByDiagonal = true;
    return offsets;
}

/// With dropout, the attention's weights are a tensor of their own, so it is composed of products, as in Keras.
TensorId addAttention(GraphBuilder& graph, const Arguments& arguments, const ops::Attention& op, const Inputs& operands)
{
    if (!graph.isTraining() || arguments.real("dropout") == 0)
        return graph.add(op, operands);
    const Shape output = inferShape(op, graph.graph().shapesOf(operands));
    const AttentionSizes sizes = attentionSizes(graph.shape(operands[0]), graph.shape(operands[2]));
    const auto swapHeads = [&](TensorId tensor) {
        const Shape shape = graph.shape(tensor);
        return std::min(shape[1], shape[2]) == 1 ? addReshape(graph, tensor, {shape[0], shape[2], shape[1], shape[3]})
                                                 : addTranspose(graph, tensor, {0, 2, 1, 3});
    };
    // The heads that share a key head are the rows of one matrix.
    const auto grouped = [&](Index columns) {
        return Shape{sizes.batch, sizes.keyHeads, sizes.heads / sizes.keyHeads * sizes.queries, columns};
    };
    const auto byHead = [&](Index columns) { return Shape{sizes.batch, sizes.heads, sizes.queries, columns}; };

    const TensorId query = op.scale == 1 ? operands[0] : graph.add(ops::Affine{op.scale}, {operands[0]});
    TensorId scores = graph.add(ops::MatMul{.transposesRight = true},
                                {addReshape(graph, swapHeads(query), grouped(sizes.keySize)), swapHeads(operands[1])});
    if (op.causal) {
        scores = graph.add(ops::Binary{}, {addReshape(graph, scores, byHead(sizes.keys)),
                                           addCausalOffsets(graph, sizes.queries, sizes.keys)});
    }
    const TensorId weights = graph.add(ops::Softmax{{.first = 3}}, {addReshape(graph, scores, grouped(sizes.keys))});
    const TensorId mixed = graph.add(
        ops::MatMul{}, {addInnerDropout(graph, arguments, weights, grouped(sizes.keys)), swapHeads(operands[2])});
    return swapHeads(addReshape(graph, mixed, byHead(output.back())));
}

TensorId addProjectedAttention(GraphBuilder& graph, const Arguments& arguments, const AttentionInputs& inputs,
                               const Heads& heads, const Shape& outputs)
{
    const TensorId query = addProjection(graph, arguments, inputs.query, 1, {heads.queryHeads, heads.keySize});
    const TensorId key = addProjection(graph, arguments, inputs.key, 1, {heads.keyHeads, heads.keySize});
    const TensorId value = addProjection(graph, arguments, inputs.value, 1, {heads.keyHeads, heads.valueSize});
    const ops::Attention op{arguments.flag("use_causal_mask"), 1 / std::sqrt(heads.keySize)};
    return addProjection(graph, arguments, addAttention(graph, arguments, op, {query, key, value}), 2, outputs);
}

TensorId lowerMultiHeadAttention(GraphBuilder& graph, const Arguments& arguments, const Inputs& inputs)
{
    const Index heads = arguments.integer("num_heads");
    const bool likeQuery = arguments.value("output_shape").isNone();
    return addProjectedAttention(graph, arguments, {graph, inputs},
                                 {heads, heads, arguments.integer("key_dim"), arguments.integer("value_dim")},
                                 likeQuery ? Shape{graph.shape(inputs[0]).back()} : arguments.integers("output_shape"));
}

TensorId lowerGroupedAttention(GraphBuilder& graph, const Arguments& arguments, const Inputs& inputs)
{
    const Index size = arguments.integer("head_dim");
    const Heads heads{arguments.integer("num_query_heads"), arguments.integer("num_key_value_heads"), size, size};
    requireEvenGroupsOfHeads(arguments);
    const AttentionInputs given(graph, inputs);
    const Index features = graph.shape(given.query).back();
    if (graph.shape(given.value).back() != features) {
        throw InputError(
            translate("Catalog", "As in a Keras model, query and value must have as many features, not %1 and %2.")
                .arg(features, graph.shape(given.value).back()));
    }
    return addProjectedAttention(graph, arguments, given, heads, {features});
}

Shape withAxisOfOne(Shape shape, std::ptrdiff_t axis)
{
    shape.insert(shape.begin() + axis, 1);
    return shape;
}

TensorId addAxisOfOne(GraphBuilder& graph, TensorId input, std::ptrdiff_t axis)
{
    return addReshape(graph, input, withAxisOfOne(graph.shape(input), axis));
}

TensorId addLearnedFactor(GraphBuilder& graph, TensorId input, TensorId scalar)
{
    return graph.add(ops::Binary{BinaryFunction::Multiply}, {input, addReshape(graph, scalar, {1})});
}

/// [batch, queries, keys, size]
TensorId addPairSums(GraphBuilder& graph, const AttentionInputs& inputs)
{
    const auto asOneHead = [&](TensorId input) { return withAxisOfOne(graph.shape(input), 2); };
    // Sizes of 1 would broadcast, so the op that takes the same inputs is asked whether they fit.
    inferShape(ops::Attention{}, {asOneHead(inputs.query), asOneHead(inputs.key), asOneHead(inputs.value)});
    return graph.add(ops::Binary{}, {addAxisOfOne(graph, inputs.query, 2), addAxisOfOne(graph, inputs.key, 1)});
}

/// `scores` are [batch, queries, keys, 1].
TensorId addWeightedValues(GraphBuilder& graph, const Arguments& arguments, TensorId scores, TensorId value)
{
    Shape shape = graph.shape(scores);
    shape.pop_back();
    const TensorId weights = graph.add(ops::Softmax{{.first = 2}}, {addReshape(graph, scores, shape)});
    return graph.add(ops::MatMul{}, {addInnerDropout(graph, arguments, weights, shape), value});
}

constexpr ops::Reduce sumOfFeatures{Reduction::Sum, {.first = 3}};

TensorId addConcatAttention(GraphBuilder& graph, const Arguments& arguments, const AttentionInputs& inputs)
{
    if (arguments.flag("use_causal_mask"))
        throw InputError(translate("Catalog", "'use_causal_mask' is supported only with score_mode=dot.").text());
    TensorId sums = addPairSums(graph, inputs);
    if (arguments.flag("use_scale"))
        sums = addLearnedFactor(graph, sums, graph.addWeight({}, positiveValues));
    const TensorId scores = graph.add(sumOfFeatures, {graph.add(ops::Unary{UnaryFunction::Tanh}, {sums})});
    return addWeightedValues(graph, arguments, addLearnedFactor(graph, scores, graph.addWeight({}, positiveValues)),
                             inputs.value);
}

TensorId lowerAttention(GraphBuilder& graph, const Arguments& arguments, const Inputs& inputs)
{
    AttentionInputs given(graph, inputs);
    if (arguments.word("score_mode") == "concat")
        return addConcatAttention(graph, arguments, given);
    if (arguments.flag("use_scale"))
        given.query = addLearnedFactor(graph, given.query, graph.addWeight({}, positiveValues));

    const TensorId query = addAxisOfOne(graph, given.query, 2);
    const TensorId value = addAxisOfOne(graph, given.value, 2);
    const TensorId key = addAxisOfOne(graph, given.key, 2);
    const TensorId context = addAttention(graph, arguments, {arguments.flag("use_causal_mask")}, {query, key, value});
    const Shape shape = graph.shape(context);
    return addReshape(graph, context, {shape[0], shape[1], shape[3]});
}

TensorId lowerAdditiveAttention(GraphBuilder& graph, const Arguments& arguments, const Inputs& inputs)
{
    const AttentionInputs given(graph, inputs);
    const Index size = graph.shape(given.query).back();
    Inputs operands{0};
    if (arguments.flag("use_scale"))
        operands.push_back(addReshape(graph, graph.addWeight({size}, scaledByFanIn(size)), {size, 1}));
    operands[0] = graph.add(ops::Unary{UnaryFunction::Tanh}, {addPairSums(graph, given)});
    return addWeightedValues(graph, arguments,
                             graph.add(operands.size() > 1 ? Op(ops::Linear{}) : sumOfFeatures, operands), given.value);
}

/// It chooses among Keras's kernels, and leaves the ops as they are.
Parameter flashAttention()
{
    return flag("flash_attention", false).orNone();
}

Parameter attentionMask()
{
    return flag("attention_mask", false).onlyOnKeras();
}

Parameter returnScores()
{
    return flag("return_attention_scores", false).onlyOnKeras();
}

} // namespace

Family attentionLayers()
{
    const Layer multiHeadAttention{
        .name = "MultiHeadAttention",
        .parameters = withKerasExtras(
            {count("num_heads"), count("key_dim"), count("value_dim").byDefaultLike("key_dim"), dropoutRate(),
             flag("use_bias", true), optionalShape("output_shape"),
             wholeNumbers("attention_axes", 1).orNone().onlyOnKeras(), flashAttention(),
             ignored("seed").endingPositions(), flag("use_causal_mask", false), attentionMask(), returnScores()},
            {"kernel", "bias"}),
        .inputs = queryValueAndKey,
        .lower = lowerMultiHeadAttention,
        .presets = {{
            {"MultiHeadAttention(num_heads=2, key_dim=8)@1x4x16"},
            {"MultiHeadAttention(num_heads=12, key_dim=64)@1x128x768", "BERT-base"},
            {"MultiHeadAttention(num_heads=12, key_dim=64)@2x512x768", "BERT-base"},
        }},
    };
    const Layer groupQueryAttention{
        .name = "GroupQueryAttention",
        .aliases = {"GroupedQueryAttention"},
        .parameters =
            withKerasExtras({count("head_dim"), count("num_query_heads"), count("num_key_value_heads"), dropoutRate(),
                             flag("use_bias", true), count("sliding_window").orNone().onlyOnKeras().endingPositions(),
                             flashAttention(), flag("use_gate", false).onlyOnKeras(), ignored("seed"),
                             flag("use_causal_mask", false), attentionMask(), returnScores()},
                            {"kernel", "bias"}),
        .inputs = queryValueAndKey,
        .lower = lowerGroupedAttention,
        .presets =
            presetsOf("GroupQueryAttention",
                      {{
                          {"(head_dim=8, num_query_heads=2, num_key_value_heads=1)@1x4x16"},
                          {"(head_dim=64, num_query_heads=14, num_key_value_heads=2, use_causal_mask=True)@1x128x896",
                           "Qwen2 0.5B"},
                          {"(head_dim=128, num_query_heads=32, num_key_value_heads=8, use_bias=False, "
                           "use_causal_mask=True)@1x64x4096",
                           "Llama 3 8B"},
                      }}),
    };
    const Layer attention{
        .name = "Attention",
        .parameters = withKerasExtras(
            {flag("use_scale", false), choice("score_mode", {"dot", "concat"}).byDefault("dot"), dropoutRate(),
             ignored("seed"), flag("use_causal_mask", false).formerly("causal").endingPositions(), returnScores()}),
        .inputs = {.fewest = 2, .most = 3, .lowestRank = 3, .highestRank = 3},
        .lower = lowerAttention,
        .presets = {{
            {"Attention@1x4x16,1x4x16"},
            {"Attention@16x50x1000,16x50x1000", "Luong's translator"},
            {"Attention@256x50x1000,256x50x1000", "Luong's translator"},
        }},
    };
    const Layer additiveAttention{
        .name = "AdditiveAttention",
        .parameters = withKerasExtras(
            {flag("use_scale", true), dropoutRate(),
             flag("use_causal_mask", false).formerly("causal").onlyOnKeras().endingPositions(), returnScores()}),
        .inputs = {.fewest = 2, .most = 3, .lowestRank = 3, .highestRank = 3},
        .lower = lowerAdditiveAttention,
        .presets = {{
            {"AdditiveAttention@1x4x16,1x4x16"},
            {"AdditiveAttention@1x50x1000,1x50x1000", "Bahdanau's RNNsearch"},
            {"AdditiveAttention@16x50x1000,16x50x1000", "Bahdanau's RNNsearch"},
        }},
    };
    return {"attention",
            QT_TRANSLATE_NOOP("Catalog", "Attention"),
            {multiHeadAttention, groupQueryAttention, attention, additiveAttention}};
}

} // namespace layerbench
