#include "core/protocol/codec.h"

#include "core/protocol/graph_codec.h"
#include "core/protocol/profile_json.h"

#include <limits>

namespace layerbench {
namespace {

/// In the order of the alternatives of Request and of Reply.
enum class Kind { Hello, Prepare, Check, Measure, Release, Inspect, Convert, Profile, Failure };
constexpr auto kindNames =
    enumNames<Kind>("hello", "prepare", "check", "measure", "release", "inspect", "convert", "profile", "failure");

constexpr std::int64_t largestExactInteger = std::int64_t{1} << 53;
constexpr std::int64_t largestCount = std::numeric_limits<int>::max();

Json fields(const Reason& reason)
{
    return {{"code", reason.code}, {"detail", reason.detail}};
}

Reason readReason(const JsonReader& json)
{
    return {json["code"].textOr({}), json["detail"].textOr({})};
}

Json fields(const CheckScope& scope)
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

void requireOurVersion(const JsonReader& json)
{
    const int version = json["protocol"].count();
    if (version != protocolVersion)
        throw InputError(Message("It speaks protocol version %1, not %2.").arg(version, protocolVersion));
}

Json fields(const HelloRequest& request)
{
    Json json{{"protocol", protocolVersion}};
    if (const auto& contender = request.contender) {
        json.update({{"backend", contender->backend},
                     {"device", contender->device},
                     {"mode", contender->mode},
                     {"dtype", contender->dataType},
                     {"threads", contender->threads},
                     {"cpus", request.cpus},
                     {"eviction_bytes", request.evictionBytes}});
        if (!request.scratchFolder.empty())
            json["scratch_folder"] = request.scratchFolder;
    }
    return json;
}

HelloRequest readHello(const JsonReader& json)
{
    requireOurVersion(json);
    HelloRequest request;
    if (json["device"]) {
        request.contender = {json["backend"].text(), json["device"].text(), json["mode"].text(), json["dtype"].text(),
                             json["threads"].count()};
    }
    for (const JsonReader& cpu : json["cpus"].elements())
        request.cpus.push_back(cpu.count());
    if (json["eviction_bytes"])
        request.evictionBytes = json["eviction_bytes"].integer(0, largestExactInteger);
    request.scratchFolder = json["scratch_folder"].textOr({});
    return request;
}

Json fields(const OnnxCase& onnx)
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

Json fields(const PrepareRequest& request)
{
    Json json{{"case", request.caseText}, {"pass", passNames.of(request.pass)}};
    if (!request.particulars.empty())
        json.update(parseJson(request.particulars));
    if (!request.model.empty())
        json["model"] = parseJson(request.model);
    if (!request.tensorFolder.empty())
        json["tensor_folder"] = request.tensorFolder;
    if (request.graph)
        json["graph"] = graphJson(*request.graph);
    if (request.onnx)
        json["onnx"] = fields(*request.onnx);
    if (!request.inputsFolder.empty())
        json["inputs_folder"] = request.inputsFolder;
    if (request.copies > 1)
        json["copies"] = request.copies;
    if (request.mayKeepMemory)
        json["may_keep_memory"] = true;
    return json;
}

Json fields(const CheckRequest& request)
{
    Json json = fields(request.scope);
    if (request.isDirect)
        json["direct"] = true;
    if (!request.folder.empty())
        json["folder"] = request.folder;
    if (request.ownDraws)
        json["own_draws"] = true;
    if (request.probe)
        json["probe"] = fields(*request.probe);
    if (request.judgedType != DataType::F32)
        json["judged_dtype"] = dataTypeNames.of(request.judgedType);
    return json;
}

Json fields(const MeasureRequest& request)
{
    Json json{{"samples", request.samples}, {"calls_per_sample", request.callsPerSample}, {"lead_in", request.leadIn}};
    if (request.wantsDeviceTime)
        json["device_time"] = true;
    return json;
}

Json fields(const ReleaseRequest& /*request*/)
{
    return Json::object();
}

Json fields(const InspectRequest& request)
{
    return {{"onnx", fields(request.onnx)}};
}

Json fields(const ConvertRequest& request)
{
    return {{"folder", request.folder}};
}

Json fields(const ProfileRequest& request)
{
    return {{"calls", request.calls}};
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
    Json json = fields(answer.scope);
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
        json["onnx"] = fields(*converted.onnx);
    if (converted.graph)
        json["graph"] = graphJson(*converted.graph);
    return json;
}

Json fields(const Profile& profile)
{
    return {{"nodes", profileNodesJson(profile.nodes)}, {"untold", profile.untold}};
}

std::string lineOf(const char* direction, Kind kind, Json content)
{
    Json json{{direction, kindNames.of(kind)}};
    for (const auto& member : content.items())
        json[member.key()] = std::move(member.value());
    return jsonText(json);
}

template <typename Variant>
std::string encode(const char* direction, const Variant& message)
{
    Json content = std::visit([](const auto& concrete) { return fields(concrete); }, message);
    return lineOf(direction, static_cast<Kind>(message.index()), std::move(content));
}

} // namespace

std::string encodeRequest(const Request& request)
{
    return encode("request", request);
}

std::string encodeReply(const Reply& reply)
{
    return encode("reply", reply);
}

std::string encodeFailure(const Failure& failure)
{
    Json content{{"status", statusNames.of(failure.status())}};
    content.update(fields(failure.reason()));
    return lineOf("reply", Kind::Failure, content);
}

Request decodeRequest(std::string_view line)
{
    const Json document = parseJson(line);
    const JsonReader json(document);
    switch (json["request"].oneOf(kindNames)) {
    case Kind::Hello:
        return readHello(json);
    case Kind::Prepare:
        return PrepareRequest{.caseText = json["case"].text(),
                              .pass = json["pass"].oneOf(runnablePassNames),
                              .tensorFolder = json["tensor_folder"].textOr({}),
                              .graph = readSharedGraph(json["graph"]),
                              .onnx = readOnnxCase(json["onnx"]),
                              .inputsFolder = json["inputs_folder"].textOr({}),
                              .copies = json["copies"] ? json["copies"].integer(1, mostWeightCopies) : 1,
                              .mayKeepMemory = json["may_keep_memory"] && json["may_keep_memory"].flag()};
    case Kind::Check:
        return CheckRequest{.scope = readScope(json),
                            .isDirect = json["direct"] && json["direct"].flag(),
                            .folder = json["folder"].textOr({}),
                            .judgedType =
                                json["judged_dtype"] ? json["judged_dtype"].oneOf(dataTypeNames) : DataType::F32};
    case Kind::Measure:
        return MeasureRequest{json["samples"].integer(1, largestCount),
                              json["calls_per_sample"].integer(1, largestCount), json["lead_in"].flag(),
                              json["device_time"] && json["device_time"].flag()};
    case Kind::Release:
        return ReleaseRequest{};
    case Kind::Inspect:
        return InspectRequest{readOnnxCase(json["onnx"]).value_or(OnnxCase())};
    case Kind::Convert:
        return ConvertRequest{json["folder"].text()};
    case Kind::Profile:
        return ProfileRequest{json["calls"].integer(1, largestCount)};
    case Kind::Failure:
        break;
    }
    throw InputError("A failure is no request.");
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
