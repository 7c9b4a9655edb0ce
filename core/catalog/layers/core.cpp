#include "core/catalog/layers/families.h"
#include "core/catalog/layers/shared_lowering.h"

namespace layerbench {
namespace {

using namespace parameters;

TensorId lowerDense(GraphBuilder& graph, const Arguments& arguments, const std::vector<TensorId>& inputs)
{
    graph.markPerExample(inputs[0]);
    return addActivation(graph, arguments, addProjection(graph, arguments, inputs[0], 1, {arguments.integer("units")}));
}

TensorId lowerEmbedding(GraphBuilder& graph, const Arguments& arguments, const std::vector<TensorId>& inputs)
{
    const Index rows = arguments.integer("input_dim");
    graph.makeIds(inputs[0], rows);
    return graph.add(ops::Gather{}, {inputs[0], graph.addWeight({rows, arguments.integer("output_dim")}, {})});
}

Layer dense()
{
    return {
        .name = "Dense",
        .parameters = withKerasExtras(
            {count("units"), activation(), flag("use_bias", true), refused("lora_rank").endingPositions()},
            {"kernel", "bias"}),
        .inputs = {.lowestRank = 2},
        .lower = lowerDense,
        .presets = {{
            {"Dense(units=32)@1x16"},
            {"Dense(units=3072)@128x768", "BERT-base"},
            {"Dense(units=4096)@256x4096", "Llama 2 7B"},
        }},
    };
}

Layer embedding()
{
    return {
        .name = "Embedding",
        .parameters =
            withKerasExtras({count("input_dim"), count("output_dim"), fixed("mask_zero", false).endingPositions(),
                             refused("weights"), refused("lora_rank"), refused("input_length")},
                            {"embeddings"}),
        .lower = lowerEmbedding,
        .presets = {{
            {"Embedding(input_dim=100, output_dim=16)@1x8"},
            {"Embedding(input_dim=30522, output_dim=768)@16x128", "BERT-base"},
            {"Embedding(input_dim=30522, output_dim=768)@128x512", "BERT-base"},
        }},
    };
}

} // namespace

Family coreLayers()
{
    return {"core", translate("Catalog", "Core").text(), {dense(), embedding()}};
}

} // namespace layerbench
