/// The layers of a language model of the Llama kind. The names of their nodes are those of its checkpoints.
#include "core/catalog/layers/families.h"
#include "core/catalog/layers/shared_lowering.h"
#include "core/graph/node_names.h"

#include <cmath>

namespace layerbench {
namespace {

using namespace parameters;

// Wide enough that attention picks some positions out of a long context. Their mean would be next to zero, and a
// block's check would then see little of it.
constexpr Distribution cachedKeys{-3, 3};
constexpr Distribution cachedValues{-4, 4};

TensorId underName(GraphBuilder& graph, const std::string& name, TensorId tensor)
{
    nameNewNodes(graph.graph(), name);
    return tensor;
}

/// Of [batch, tokens, heads, size]: x times the cosines, plus x with its halves swapped times the sines.
TensorId addRotation(GraphBuilder& graph, const Arguments& arguments, TensorId input, Index firstPosition)
{
    const Shape shape = graph.shape(input);
    if (shape[3] % 2 != 0) {
        throw InputError(
            translate("Catalog", "A rotary embedding turns pairs of features, so a head's size (%1) must be even.")
                .arg(shape[3]));
    }
    const auto timesTable = [&](TensorId factor, bool holdsSines) {
        const TensorId table = graph.addConstant({0});
        TensorInfo& info = graph.graph().tensors[table];
        info.shape = {shape[1], 1, shape[3]};
        info.fixed.clear();
        info.rotary = {arguments.real("rope_theta"), firstPosition, holdsSines};
        return graph.add(ops::Binary{BinaryFunction::Multiply}, {factor, table});
    };
    const Shape none(4);
    const Shape half{0, 0, 0, -shape[3] / 2};
    const Inputs halves{graph.add(ops::Pad{half, none}, {input}), graph.add(ops::Pad{none, half}, {input})};
    const TensorId turned = timesTable(graph.add(ops::Concatenate{3}, halves), true);
    return graph.add(ops::Binary{}, {timesTable(input, false), turned});
}

/// Of query, key and value.
TensorId addCachedAttention(GraphBuilder& graph, const Arguments& arguments, Inputs operands)
{
    const Shape key = graph.shape(operands[1]);
    if (const Index context = arguments.integer("context"); context > 0) {
        for (const Distribution values : {cachedKeys, cachedValues})
            operands.push_back(graph.addUntrainedWeight({key[0], key[2], context, key[3]}, values));
    }
    return graph.add(ops::CachedAttention{1 / std::sqrt(key[3])}, operands);
}

TensorId addRmsNorm(GraphBuilder& graph, const Arguments& arguments, TensorId input)
{
    const Shape shape = graph.shape(input);
    const ops::AxisNorm norm{
        {.first = shape.size() - 1}, arguments.real("epsilon"), true, false, ops::AxisNorm::Kind::RootMeanSquare};
    return graph.add(norm, {input, graph.addWeight({shape.back()}, positiveValues)});
}

Index headSizeOf(const Arguments& arguments, Index features)
{
    const Index heads = arguments.integer("num_query_heads");
    requireEvenGroupsOfHeads(arguments);
    if (!arguments.value("head_dim").isNone())
        return arguments.integer("head_dim");
    if (features % heads != 0) {
        throw InputError(translate("Catalog",
                                   "'num_query_heads' (%1) must divide the number of features (%2), or else give "
                                   "'head_dim'.")
                             .arg(heads, features));
    }
    return features / heads;
}

TensorId addDecoderAttention(GraphBuilder& graph, const Arguments& arguments, TensorId input)
{
    const Shape shape = graph.shape(input);
    const Index size = headSizeOf(arguments, shape[2]);
    const auto project = [&](const char* name, const char* headCount) {
        const Index heads = arguments.integer(headCount);
        const TensorId flat = addDense(graph, arguments, input, heads * size, arguments.flag("use_qkv_bias"));
        return underName(graph, name, addReshape(graph, flat, {shape[0], shape[1], heads, size}));
    };
    Inputs operands{project("q_proj", "num_query_heads"), project("k_proj", "num_key_value_heads"),
                    project("v_proj", "num_key_value_heads")};
    for (const std::size_t slot : {0, 1}) {
        if (arguments.flag("use_qk_norm"))
            operands[slot] =
                underName(graph, slot == 0 ? "q_norm" : "k_norm", addRmsNorm(graph, arguments, operands[slot]));
        operands[slot] =
            underName(graph, "rotary_emb", addRotation(graph, arguments, operands[slot], arguments.integer("context")));
    }
    const TensorId mixed = addCachedAttention(graph, arguments, operands);
    const TensorId flat =
        underName(graph, "attention",
                  addReshape(graph, mixed, {shape[0], shape[1], arguments.integer("num_query_heads") * size}));
    return underName(graph, "o_proj", addDense(graph, arguments, flat, shape[2], arguments.flag("use_output_bias")));
}

TensorId addGatedMlp(GraphBuilder& graph, const Arguments& arguments, TensorId input, bool hasBias)
{
    const auto project = [&](const char* name, TensorId from, Index units) {
        return underName(graph, name, addDense(graph, arguments, from, units, hasBias));
    };
    const Index inner = arguments.integer("intermediate_dim");
    const TensorId sums = project("gate_proj", input, inner);
    const TensorId gate =
        underName(graph, "act_fn", graph.add(ops::Unary{unaryFunctionOf(arguments, "activation")}, {sums}));
    const TensorId up = project("up_proj", input, inner);
    const TensorId gated = underName(graph, "gating", graph.add(ops::Binary{BinaryFunction::Multiply}, {up, gate}));
    return project("down_proj", gated, graph.shape(input).back());
}

TensorId lowerRotaryEmbedding(GraphBuilder& graph, const Arguments& arguments, const Inputs& inputs)
{
    graph.markPerExample(inputs[0]);
    return addRotation(graph, arguments, inputs[0], arguments.integer("context"));
}

TensorId lowerCachedAttention(GraphBuilder& graph, const Arguments& arguments, const Inputs& inputs)
{
    return addCachedAttention(graph, arguments, inputs);
}

TensorId lowerDecoderAttention(GraphBuilder& graph, const Arguments& arguments, const Inputs& inputs)
{
    return addDecoderAttention(graph, arguments, inputs[0]);
}

TensorId lowerGatedMlp(GraphBuilder& graph, const Arguments& arguments, const Inputs& inputs)
{
    graph.markPerExample(inputs[0]);
    return addGatedMlp(graph, arguments, inputs[0], arguments.flag("use_bias"));
}

TensorId lowerDecoderBlock(GraphBuilder& graph, const Arguments& arguments, const Inputs& inputs)
{
    graph.graph().isModel = true;
    const TensorId attended = addDecoderAttention(
        graph, arguments, underName(graph, "input_layernorm", addRmsNorm(graph, arguments, inputs[0])));
    const TensorId middle = underName(graph, "attention_residual", graph.add(ops::Binary{}, {attended, inputs[0]}));
    const TensorId normed = underName(graph, "post_attention_layernorm", addRmsNorm(graph, arguments, middle));
    const TensorId mixed = addGatedMlp(graph, arguments, normed, arguments.flag("use_mlp_bias"));
    return underName(graph, "mlp_residual", graph.add(ops::Binary{}, {mixed, middle}));
}

Parameter contextLength()
{
    return counts("context", 1, 0).byDefault(Index{0});
}

Parameter ropeTheta()
{
    return real("rope_theta", 10000, 1, 1e12);
}

Parameter gateActivation()
{
    return choice("activation", {"silu", "gelu", "gelu_tanh", "relu"}, {{"swish", "silu"}}).byDefault("silu");
}

std::vector<Parameter> attentionParameters()
{
    return {count("num_query_heads"),
            count("num_key_value_heads").byDefaultLike("num_query_heads"),
            count("head_dim").orNone().endingPositions(),
            contextLength().endingPositions(),
            ropeTheta().endingPositions(),
            flag("use_qkv_bias", false).endingPositions(),
            flag("use_output_bias", false).endingPositions(),
            flag("use_qk_norm", false).endingPositions(),
            real("epsilon", 1e-6, 1e-30, 1).endingPositions(),
            quantization(),
            groupSize()};
}

std::vector<Parameter> blockParameters()
{
    std::vector<Parameter> all = attentionParameters();
    all.insert(all.begin(), count("intermediate_dim"));
    all.insert(all.end() - 2, {gateActivation().endingPositions(), flag("use_mlp_bias", false).endingPositions(),
                               count("model_blocks").orNone().endingPositions(),
                               count("model_vocabulary").orNone().endingPositions()});
    return all;
}

} // namespace

Family languageLayers()
{
    constexpr auto small = "SmolLM2 135M";
    constexpr auto large = "Llama 3.2 1B";
    const Layer cachedAttention{
        .name = "CachedAttention",
        .parameters = {contextLength()},
        .inputs = {.fewest = 3, .most = 3, .lowestRank = 4, .highestRank = 4},
        .lower = lowerCachedAttention,
        .presets = {{
            {"CachedAttention(context=6)@1x1x4x8,1x1x2x8,1x1x2x8"},
            {"CachedAttention(context=2048)@1x1x32x64,1x1x8x64,1x1x8x64", large},
            {"CachedAttention(context=8192)@1x1x32x128,1x1x8x128,1x1x8x128", "Llama 3 8B"},
        }},
        .tokenAxes = 2,
    };
    const Layer rotaryEmbedding{
        .name = "RotaryEmbedding",
        .parameters = {contextLength(), ropeTheta()},
        .inputs = inputOfRank(4),
        .lower = lowerRotaryEmbedding,
        .presets = {{
            {"RotaryEmbedding@1x4x2x8"},
            {"RotaryEmbedding@1x512x32x64", large},
            {"RotaryEmbedding@1x4096x32x128", "Llama 3 8B"},
        }},
        .tokenAxes = 2,
    };
    const Layer gatedMlp{
        .name = "GatedMLP",
        .parameters = {count("intermediate_dim"), gateActivation(), flag("use_bias", false), quantization(),
                       groupSize()},
        .inputs = {.lowestRank = 2},
        .lower = lowerGatedMlp,
        .presets = {{
            {"GatedMLP(intermediate_dim=64)@1x1x32"},
            {"GatedMLP(intermediate_dim=1536)@1x128x576", small},
            {"GatedMLP(intermediate_dim=8192)@1x128x2048", large},
        }},
        .tokenAxes = 1,
    };
    const Layer decoderAttention{
        .name = "DecoderAttention",
        .parameters = attentionParameters(),
        .inputs = inputOfRank(3),
        .lower = lowerDecoderAttention,
        .presets = presetsOf("DecoderAttention",
                             {{
                                 {"(num_query_heads=4, num_key_value_heads=2, context=6)@1x1x32"},
                                 {"(num_query_heads=9, num_key_value_heads=3, context=512)@1x1x576", small},
                                 {"(num_query_heads=32, num_key_value_heads=8, context=2048)@1x1x2048", large},
                             }}),
        .tokenAxes = 1,
    };
    const Layer decoderBlock{
        .name = "DecoderBlock",
        .parameters = blockParameters(),
        .inputs = inputOfRank(3),
        .lower = lowerDecoderBlock,
        .presets = presetsOf(
            "DecoderBlock",
            {{
                {"(intermediate_dim=64, num_query_heads=4, num_key_value_heads=2, context=6)@1x1x32"},
                {"(intermediate_dim=1536, num_query_heads=9, num_key_value_heads=3, context=512)@1x1x576", small},
                {"(intermediate_dim=8192, num_query_heads=32, num_key_value_heads=8, context=2048)@1x1x2048", large},
            }}),
        .tokenAxes = 1,
    };
    return {"language",
            QT_TRANSLATE_NOOP("Catalog", "Language models"),
            {cachedAttention, rotaryEmbedding, gatedMlp, decoderAttention, decoderBlock}};
}

} // namespace layerbench
