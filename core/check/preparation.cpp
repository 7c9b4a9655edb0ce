#include "core/check/preparation.h"

#include "core/check/draws.h"
#include "core/text/json.h"

namespace layerbench {
namespace {

Json callJson(const std::string& layer, const std::vector<Argument>& arguments);

Json valueJson(const Value& value)
{
    const auto convert = []<typename Kind>(const Kind& held) -> Json {
        if constexpr (std::is_same_v<Kind, None>) {
            return nullptr;
        } else if constexpr (std::is_same_v<Kind, Call>) {
            return callJson(held.name, held.arguments);
        } else if constexpr (std::is_same_v<Kind, Tuple>) {
            Json elements = Json::array();
            for (const Value& element : held)
                elements.push_back(valueJson(element));
            return elements;
        } else {
            return held;
        }
    };
    return std::visit(convert, static_cast<const Value::variant&>(value));
}

Json callJson(const std::string& layer, const std::vector<Argument>& arguments)
{
    Json named = Json::object();
    for (const Argument& argument : arguments)
        named[argument.name] = valueJson(argument.value);
    return {{"layer", layer}, {"arguments", named}};
}

Json tensorJson(const TensorInfo& tensor)
{
    Json json{{"shape", tensor.shape},
              {"dtype", tensor.type == ElementType::Int32 ? "i32" : "f32"},
              {"low", tensor.distribution.low},
              {"high", tensor.distribution.high},
              {"differentiable", tensor.differentiable},
              {"per_example", tensor.perExample}};
    if (tensor.distribution.paddedRowSize > 0)
        json["padded_rows"] = {{"size", tensor.distribution.paddedRowSize}, {"value", tensor.distribution.padding}};
    return json;
}

} // namespace

PrepareRequest prepareRequestFor(const Case& layerCase, Pass pass)
{
    const Graph graph = lower(layerCase);
    const auto tensorsJson = [&](const std::vector<TensorId>& ids) {
        Json tensors = Json::array();
        for (const TensorId id : ids)
            tensors.push_back(tensorJson(graph.tensors[id]));
        return tensors;
    };
    // Defaults are left out, so that Keras supplies its own and a wrong one of ours shows.
    Json json = callJson(layerCase.layer->name, layerCase.arguments.canonical());
    json["inputs"] = tensorsJson(graph.inputs);
    json["weights"] = tensorsJson(graph.weights);
    json["output"] = tensorJson(graph.tensors[graph.output]);
    json["random"] = drawsRandomNumbers(graph);
    json["has_backward"] = graph.hasBackwardPass();
    return {layerCase.text(), pass, jsonText(json)};
}

} // namespace layerbench
