/// The JSON of what a worker is asked.
#include "core/protocol/codec.h"
#include "core/protocol/codec_parts.h"

namespace layerbench {
namespace {

using namespace codec;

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
        json["onnx"] = onnxCaseJson(*request.onnx);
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
    Json json = scopeJson(request.scope);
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
    return {{"onnx", onnxCaseJson(request.onnx)}};
}

Json fields(const ConvertRequest& request)
{
    return {{"folder", request.folder}};
}

Json fields(const ProfileRequest& request)
{
    return {{"calls", request.calls}};
}

} // namespace

std::string encodeRequest(const Request& request)
{
    return lineOf("request", static_cast<Kind>(request.index()),
                  std::visit([](const auto& each) { return fields(each); }, request));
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

} // namespace layerbench
