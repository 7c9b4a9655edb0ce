#include "core/check/preparation.h"

#include "core/catalog/syntax/value_json.h"
#include "core/catalog/training_mode.h"
#include "core/check/draws.h"

namespace layerbench {
namespace {

Json tensorJson(const TensorInfo& tensor)
{
    Json json{{"shape", tensor.shape},
              {"dtype", traitsOf(tensor.type).name},
              {"low", tensor.distribution.low},
              {"high", tensor.distribution.high},
              {"differentiable", tensor.differentiable},
              {"per_example", tensor.perExample}};
    if (tensor.distribution.paddedRowSize > 0)
        json["padded_rows"] = {{"size", tensor.distribution.paddedRowSize}, {"value", tensor.distribution.padding}};
    if (tensor.distribution.isZipf)
        json["zipf"] = true;
    if (!tensor.fixed.empty())
        json["fixed"] = tensor.fixed;
    return json;
}

Json trainingJson(const Training& training)
{
    Json json{{"optimizer", optimizerNames.of(training.optimizer)},
              {"learning_rate", learningRateOf(training.optimizer)}};
    for (const Loss loss : training.losses)
        json["losses"].push_back(lossNames.of(loss));
    return json;
}

} // namespace

PrepareRequest prepareRequestFor(const Case& layerCase, Pass pass)
{
    return prepareRequestFor(layerCase, pass, lower(layerCase, pass));
}

PrepareRequest prepareRequestFor(const Case& layerCase, Pass pass, Graph graph)
{
    const auto tensorsJson = [&](const std::vector<TensorId>& ids) {
        Json tensors = Json::array();
        for (const TensorId id : ids)
            tensors.push_back(tensorJson(graph.tensors[id]));
        return tensors;
    };
    // Defaults are left out, so that Keras supplies its own and a wrong one of ours shows.
    Json json = callJson(callOf(layerCase));
    json["inputs"] = tensorsJson(graph.inputs);
    json["weights"] = tensorsJson(graph.weights);
    json["output"] = tensorJson(graph.tensors[graph.outputs[0]]);
    if (graph.outputs.size() > 1)
        json["outputs"] = tensorsJson(graph.outputs);
    if (graph.training)
        json["training"] = trainingJson(*graph.training);
    json["random"] = drawsRandomNumbers(graph);
    json["has_backward"] = graph.hasBackwardPass();
    if (!graph.drawingSteps.empty())
        json["drawing_steps"] = graph.drawingSteps;
    PrepareRequest request{layerCase.text(), pass, jsonText(json)};
    if (layerCase.model)
        request.model = modelText(pass == Pass::Forward ? forInference(*layerCase.model) : *layerCase.model);
    request.graph = std::make_shared<const Graph>(std::move(graph));
    return request;
}

void requireAbility(const Description& worker, const Graph& graph, Index copies)
{
    if (!worker.canQuantize && graph.has<ops::QuantizedLinear>())
        throw unsupported(noQuantizedKernels);
    if (!worker.canCopyWeights && copies > 1)
        throw unsupported("Its weights should come from memory, and the worker's hello has no 'can_copy_weights'. "
                          "Add --weights cached.");
    if (!graph.drawingSteps.empty() && worker.seededDraws == SeededDraws::None)
        throw unsupported("It trains with dropout or noise, and the worker's hello has no 'seeded_draws'.");
    const auto isFrozenNorm = [](const Node& node) {
        const auto* norm = std::get_if<ops::BatchNorm>(&node.op);
        return norm && norm->isFrozen;
    };
    if (!worker.canFreezeNorms && std::ranges::any_of(graph.nodes, isFrozenNorm))
        throw unsupported("It has a frozen batch normalization, and the worker's hello has no 'can_freeze_norms'.");
}

} // namespace layerbench
