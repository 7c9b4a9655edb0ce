#include "core/catalog/layers/families.h"
#include "core/catalog/layers/shared_lowering.h"

namespace layerbench {
namespace {

using namespace parameters;

TensorId lowerDense(GraphBuilder& graph, const Arguments& arguments, const Inputs& inputs)
{
    graph.markPerExample(inputs[0]);
    return addActivation(graph, arguments,
                         addDense(graph, arguments, inputs[0], arguments.integer("units"), arguments.flag("use_bias")));
}

TensorId lowerEmbedding(GraphBuilder& graph, const Arguments& arguments, const Inputs& inputs)
{
    const Index rows = arguments.integer("input_dim");
    graph.makeIds(inputs[0], rows);
    graph.markPerExample(inputs[0]);
    return graph.add(ops::Gather{}, {inputs[0], graph.addWeight({rows, arguments.integer("output_dim")}, {})});
}

TensorId lowerLambda(GraphBuilder& graph, const Arguments& arguments, const Inputs& inputs)
{
    return addUnary(graph, unaryFunctionOf(arguments, "function"), inputs[0]);
}

TensorId lowerMasking(GraphBuilder& graph, const Arguments& arguments, const Inputs& inputs)
{
    const double value = arguments.real("mask_value");
    graph.setDistribution(inputs[0], {.paddedRowSize = graph.shape(inputs[0]).back(), .padding = value});
    graph.markPerExample(inputs[0]);
    return graph.add(ops::MaskRows{value}, inputs);
}

} // namespace

Family coreLayers()
{
    const Layer dense{
        .name = "Dense",
        .parameters =
            withKerasExtras({count("units"), activation(), flag("use_bias", true),
                             count("lora_rank").orNone().onlyOnKeras().endingPositions(), quantization(), groupSize()},
                            {"kernel", "bias"}),
        .inputs = {.lowestRank = 2},
        .lower = lowerDense,
        .presets = {{
            {"Dense(units=32)@1x16"},
            {"Dense(units=3072)@128x768", "BERT-base"},
            {"Dense(units=4096)@256x4096", "Llama 2 7B"},
        }},
    };
    const Layer embedding{
        .name = "Embedding",
        .parameters = withKerasExtras({count("input_dim"), count("output_dim"),
                                       flag("mask_zero", false).onlyOnKeras().endingPositions(), ignored("weights"),
                                       count("lora_rank").orNone().onlyOnKeras()},
                                      {"embeddings"}),
        .lower = lowerEmbedding,
        .presets = {{
            {"Embedding(input_dim=100, output_dim=16)@1x8"},
            {"Embedding(input_dim=30522, output_dim=768)@16x128", "BERT-base"},
            {"Embedding(input_dim=30522, output_dim=768)@128x512", "BERT-base"},
        }},
    };
    const Layer lambda{
        .name = "Lambda",
        .parameters =
            withKerasExtras({unaryOp("function"), ignored("output_shape"), refused("mask"), refused("arguments")}),
        .lower = lowerLambda,
        .presets = featureMapPresets("Lambda(function=square)", 2),
    };
    const Layer masking{
        .name = "Masking",
        .parameters = withKerasExtras({real("mask_value", 0, -1e9, 1e9)}),
        .inputs = {.lowestRank = 2},
        .lower = lowerMasking,
        .presets = {{
            {"Masking@1x4x8"},
            {"Masking@64x200x128", "Keras's IMDB example"},
            {"Masking@2048x200x128", "Keras's IMDB example"},
        }},
    };
    return {"core", QT_TRANSLATE_NOOP("Catalog", "Core"), {dense, einsumDense(), embedding, lambda, masking}};
}

} // namespace layerbench
