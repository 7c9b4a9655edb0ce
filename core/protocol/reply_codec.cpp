/// The JSON of what a worker answers.
#include "core/protocol/codec.h"
#include "core/protocol/codec_parts.h"
#include "core/protocol/profile_json.h"

namespace layerbench {
namespace {

using namespace codec;

Json fields(const Reason& reason)
{
    return {{"code", reason.code}, {"detail", reason.detail}};
}

Reason readReason(const JsonReader& json)
{
    return {json["code"].textOr({}), json["detail"].textOr({})};
}

Json fields(const Description& description)
{
    Json devices = Json::array();
    for (const Device& device : description.devices) {
        devices.push_back({{"id", device.id}, {"name", device.name}});
        if (device.cacheBytes > 0)
            devices.back()["cache_bytes"] = device.cacheBytes;
        if (device.isExclusive)
            devices.back()["exclusive"] = true;
        if (!device.canEvictCaches)
            devices.back()["can_evict_caches"] = false;
    }
    Json json{{"protocol", protocolVersion},         {"name", description.name},
              {"version", description.version},      {"devices", devices},
              {"modes", description.modes},          {"dtypes", description.dataTypes},
              {"properties", description.properties}};
    json["workloads"] = description.workloads;
    json["passes"] = description.passes;
    json["can_evict_caches"] = description.canEvictCaches;
    json["can_freeze_norms"] = description.canFreezeNorms;
    json["seeded_draws"] = seededDrawsNames.of(description.seededDraws);
    json["keeps_memory"] = description.keepsMemory;
    if (description.wantsGraph)
        json["wants_graph"] = true;
    if (description.canProfile)
        json["can_profile"] = true;
    if (description.canQuantize)
        json["can_quantize"] = true;
    if (description.canCopyWeights)
        json["can_copy_weights"] = true;
    if (description.unavailable)
        json["unavailable"] = fields(*description.unavailable);
    return json;
}

std::vector<std::string> readNames(const JsonReader& json)
{
    std::vector<std::string> names;
    for (const JsonReader& name : json.elements())
        names.push_back(name.text());
    if (names.empty())
        json.fail(Message("%1 must not be empty."));
    return names;
}

Description readDescription(const JsonReader& json)
{
    requireOurVersion(json);
    Description description{.name = json["name"].text(),
                            .version = json["version"].textOr({}),
                            .modes = readNames(json["modes"]),
                            .dataTypes = readNames(json["dtypes"]),
                            .properties = json["properties"].texts()};
    if (json["workloads"])
        description.workloads = readNames(json["workloads"]);
    if (json["passes"])
        description.passes = readNames(json["passes"]);
    description.canEvictCaches = json["can_evict_caches"] && json["can_evict_caches"].flag();
    description.canFreezeNorms = json["can_freeze_norms"] && json["can_freeze_norms"].flag();
    if (json["seeded_draws"])
        description.seededDraws = json["seeded_draws"].oneOf(seededDrawsNames);
    description.keepsMemory = json["keeps_memory"] && json["keeps_memory"].flag();
    description.wantsGraph = json["wants_graph"] && json["wants_graph"].flag();
    description.canProfile = json["can_profile"] && json["can_profile"].flag();
    description.canQuantize = json["can_quantize"] && json["can_quantize"].flag();
    description.canCopyWeights = json["can_copy_weights"] && json["can_copy_weights"].flag();
    for (const JsonReader& device : json["devices"].elements())
        description.devices.push_back({device["id"].text(), device["name"].textOr({}),
                                       device["cache_bytes"] ? device["cache_bytes"].count() : 0,
                                       device["exclusive"] && device["exclusive"].flag(),
                                       !device["can_evict_caches"] || device["can_evict_caches"].flag()});
    if (json["unavailable"])
        description.unavailable = readReason(json["unavailable"]);
    else if (description.devices.empty())
        json["devices"].fail(Message("%1 must not be empty."));
    return description;
}

Json fields(const std::vector<TensorSketch>& sketches)
{
    Json tensors = Json::array();
    for (const TensorSketch& tensor : sketches) {
        tensors.push_back({{"name", tensor.name},
                           {"size", tensor.size},
                           {"finite", tensor.finite},
                           {"norm", tensor.norm},
                           {"sketch", tensor.values}});
        if (tensor.slack > 0)
            tensors.back()["slack"] = tensor.slack;
        if (tensor.activationSlack > 0)
            tensors.back()["activation_slack"] = tensor.activationSlack;
        if (tensor.shape)
            tensors.back()["shape"] = *tensor.shape;
    }
    return tensors;
}

std::vector<TensorSketch> readSketches(const JsonReader& json)
{
    std::vector<TensorSketch> sketches;
    for (const JsonReader& tensor : json.elements()) {
        sketches.push_back({tensor["name"].text(), tensor["size"].count(), tensor["finite"].flag(),
                            tensor["norm"].number(), tensor["sketch"].numbers(),
                            tensor["slack"].optionalNumber().value_or(0)});
        sketches.back().activationSlack = tensor["activation_slack"].optionalNumber().value_or(0);
        if (const JsonReader shape = tensor["shape"])
            std::ranges::transform(shape.elements(), std::back_inserter(sketches.back().shape.emplace()),
                                   &JsonReader::count);
    }
    return sketches;
}

Json fields(const Prepared& prepared)
{
    Json json{{"implementation", prepared.implementation.text},
              {"setup_ns", prepared.setup.count()},
              {"first_call_ns", prepared.firstCall.count()}};
    if (prepared.warning)
        json["warning"] = fields(*prepared.warning);
    if (const Origin origin = prepared.implementation.origin.value_or(Origin::Library); origin != Origin::Library)
        json["origin"] = originNames.of(origin);
    if (const std::optional<QuantizedMath> math = prepared.implementation.quantizedMath)
        json["quantized_math"] = quantizedMathNames.of(*math);
    if (prepared.terminals.inputs)
        json["inputs"] = fields(*prepared.terminals.inputs);
    if (!prepared.terminals.outputNames.empty())
        json["output_names"] = prepared.terminals.outputNames;
    return json;
}

Prepared readPrepared(const JsonReader& json)
{
    const auto duration = [&](const char* key) {
        return std::chrono::nanoseconds(json[key].integer(0, largestExactInteger));
    };
    const JsonReader math = json["quantized_math"];
    Terminals terminals;
    if (json["inputs"])
        terminals.inputs = readSketches(json["inputs"]);
    std::ranges::transform(json["output_names"].elements(), std::back_inserter(terminals.outputNames),
                           &JsonReader::text);
    return {{json["implementation"].text(), json["origin"] ? json["origin"].oneOf(originNames) : Origin::Library,
             math ? std::optional(math.oneOf(quantizedMathNames)) : std::nullopt},
            duration("setup_ns"),
            duration("first_call_ns"),
            json["warning"] ? std::optional(readReason(json["warning"])) : std::nullopt,
            std::move(terminals)};
}

Json fields(const Answer& answer)
{
    Json json = scopeJson(answer.scope);
    json["tensors"] = fields(answer.tensors);
    if (!answer.unquantized.empty())
        json["unquantized"] = fields(answer.unquantized);
    return json;
}

Answer readAnswer(const JsonReader& json)
{
    return {readScope(json), readSketches(json["tensors"]), readSketches(json["unquantized"])};
}

Json fields(const Measured& measured)
{
    Json json{{"samples_ns", measured.samples}};
    if (!measured.deviceSamples.empty())
        json["device_samples_ns"] = measured.deviceSamples;
    if (measured.warning)
        json["warning"] = fields(*measured.warning);
    return json;
}

Measured readMeasured(const JsonReader& json)
{
    const JsonReader onDevice = json["device_samples_ns"];
    return {json["samples_ns"].positiveNumbers(), onDevice ? onDevice.positiveNumbers() : std::vector<double>(),
            json["warning"] ? std::optional(readReason(json["warning"])) : std::nullopt};
}

Json fields(const Released& /*released*/)
{
    return Json::object();
}

Json fields(const OnnxFacts& facts)
{
    Json json{{"inputs", Json::array()},
              {"open_sizes", Json::array()},
              {"data_files", facts.dataFiles},
              {"opset", facts.opset},
              {"parameters", facts.parameters}};
    for (const OnnxInput& input : facts.inputs)
        json["inputs"].push_back({{"name", input.name}, {"description", input.description}});
    for (const OpenSize& size : facts.openSizes)
        json["open_sizes"].push_back({{"name", size.name}, {"is_batch", size.isBatch}});
    return json;
}

OnnxFacts readOnnxFacts(const JsonReader& json)
{
    OnnxFacts facts{.opset = json["opset"].integer(0, largestExactInteger),
                    .parameters = json["parameters"].integer(0, largestExactInteger)};
    for (const JsonReader& input : json["inputs"].elements())
        facts.inputs.push_back({input["name"].text(), input["description"].text()});
    for (const JsonReader& size : json["open_sizes"].elements())
        facts.openSizes.push_back({size["name"].text(), size["is_batch"].flag()});
    for (const JsonReader& file : json["data_files"].elements())
        facts.dataFiles.push_back(file.text());
    return facts;
}

Json fields(const Converted& converted)
{
    Json json = Json::object();
    if (converted.onnx)
        json["onnx"] = onnxCaseJson(*converted.onnx);
    if (converted.graph)
        json["graph"] = graphJson(*converted.graph);
    return json;
}

Json fields(const Profile& profile)
{
    return {{"nodes", profileNodesJson(profile.nodes)}, {"untold", profile.untold}};
}

} // namespace

std::string encodeReply(const Reply& reply)
{
    return lineOf("reply", static_cast<Kind>(reply.index()),
                  std::visit([](const auto& each) { return fields(each); }, reply));
}

std::string encodeFailure(const Failure& failure)
{
    Json content{{"status", statusNames.of(failure.status())}};
    content.update(fields(failure.reason()));
    return lineOf("reply", Kind::Failure, content);
}

Reply decodeReply(std::string_view line)
{
    const Json document = parseJson(line);
    const JsonReader json(document);
    switch (json["reply"].oneOf(kindNames)) {
    case Kind::Hello:
        return readDescription(json);
    case Kind::Prepare:
        return readPrepared(json);
    case Kind::Check:
        return readAnswer(json);
    case Kind::Measure:
        return readMeasured(json);
    case Kind::Release:
        return Released{};
    case Kind::Inspect:
        return readOnnxFacts(json);
    case Kind::Convert:
        return Converted{readOnnxCase(json["onnx"]), readSharedGraph(json["graph"])};
    case Kind::Profile:
        return Profile{readProfileNodes(json["nodes"]), json["untold"].textOr({})};
    case Kind::Failure:
        break;
    }
    const Status status = json["status"].oneOf(statusNames);
    if (status != Status::Unsupported && status != Status::OutOfMemory && status != Status::Failed)
        throw InputError("A failure's status must be unsupported, out_of_memory or failed.");
    throw Failure(status, readReason(json));
}

} // namespace layerbench
