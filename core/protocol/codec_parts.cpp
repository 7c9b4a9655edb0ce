#include "core/protocol/codec_parts.h"

namespace layerbench::codec {

std::string lineOf(const char* direction, Kind kind, Json content)
{
    Json json{{direction, kindNames.of(kind)}};
    for (const auto& member : content.items())
        json[member.key()] = std::move(member.value());
    return jsonText(json);
}

void requireOurVersion(const JsonReader& json)
{
    const int version = json["protocol"].count();
    if (version != protocolVersion)
        throw InputError(Message("It speaks protocol version %1, not %2.").arg(version, protocolVersion));
}

Json scopeJson(const CheckScope& scope)
{
    Json silenced = Json::array();
    for (const ElementRange& range : scope.silenced)
        silenced.push_back({{"first", range.first}, {"count", range.count}});
    Json json{{"examples", scope.examples}, {"silenced", silenced}};
    if (scope.calls > 0)
        json["draws"] = {{"calls", scope.calls}, {"positions", scope.positions}};
    if (scope.steps > 1)
        json["steps"] = scope.steps;
    return json;
}

CheckScope readScope(const JsonReader& json)
{
    CheckScope scope;
    for (const JsonReader& example : json["examples"].elements())
        scope.examples.push_back(example.integer(scope.examples.empty() ? 0 : scope.examples.back() + 1, largestCount));
    for (const JsonReader& range : json["silenced"].elements())
        scope.silenced.push_back({range["first"].count(), range["count"].count()});
    if (const JsonReader draws = json["draws"]) {
        scope.calls = draws["calls"].count();
        for (const JsonReader& position : draws["positions"].elements())
            scope.positions.push_back(position.count());
    }
    if (json["steps"])
        scope.steps = json["steps"].integer(1, largestCount);
    return scope;
}

Json onnxCaseJson(const OnnxCase& onnx)
{
    return {{"file", onnx.path}, {"sizes", onnx.sizes}, {"input_files", onnx.inputFiles}};
}

std::optional<OnnxCase> readOnnxCase(const JsonReader& json)
{
    if (!json)
        return std::nullopt;
    OnnxCase onnx{.path = json["file"].text(), .inputFiles = json["input_files"].texts()};
    for (const auto& [name, size] : json["sizes"].members())
        onnx.sizes[name] = size.count();
    return onnx;
}

std::shared_ptr<const Graph> readSharedGraph(const JsonReader& json)
{
    return json ? std::make_shared<Graph>(readGraph(json)) : nullptr;
}

} // namespace layerbench::codec
