#include "core/remote/messages.h"

#include "core/planning/workloads/workloads.h"
#include "core/protocol/codec.h"
#include "core/report/files/report_json.h"
#include "core/text/strings.h"

#include <QDir>

namespace layerbench {
namespace {

Json textsJson(const QStringList& texts)
{
    Json json = Json::array();
    for (const QString& text : texts)
        json.push_back(text.toStdString());
    return json;
}

std::vector<std::string> readTexts(const JsonReader& json)
{
    std::vector<std::string> texts;
    std::ranges::transform(json.elements(), std::back_inserter(texts), &JsonReader::text);
    return texts;
}

/// No shell has expanded "~" for this machine.
QString pathHere(const std::string& typed)
{
    const QString path = QString::fromStdString(typed);
    return path.startsWith("~/") ? QDir::homePath() + path.mid(1) : path;
}

QStringList readPaths(const JsonReader& json)
{
    QStringList paths;
    std::ranges::transform(readTexts(json), std::back_inserter(paths), pathHere);
    return paths;
}

std::vector<int> readCpus(const JsonReader& json)
{
    std::vector<int> cpus;
    std::ranges::transform(json.elements(), std::back_inserter(cpus), &JsonReader::count);
    return cpus;
}

Json modelJson(const Model& model)
{
    if (!model.kerasOnly)
        return {{"file", model.fileName}, {"text", modelText(model)}};
    return {{"file", model.fileName},        {"name", model.layer.name},
            {"inputs", model.inputs},        {"config", model.kerasOnly->config},
            {"hash", model.kerasOnly->hash}, {"lack", model.kerasOnly->lack}};
}

ModelPointer readModel(const JsonReader& json)
{
    if (json["text"])
        return parseModel(json["text"].text(), json["file"].text());
    Model model{.kerasOnly = KerasOnly{json["config"].text(), json["hash"].text(), json["lack"].text()},
                .fileName = json["file"].text()};
    for (const JsonReader& input : json["inputs"].elements())
        std::ranges::transform(input.elements(), std::back_inserter(model.inputs.emplace_back()), &JsonReader::count);
    return finishModel(std::move(model), json["name"].text());
}

UserFile readUsersFile(const JsonReader& json, const QDir& root)
{
    const auto pathOf = [&](const std::string& text) { return root.filePath(QString::fromStdString(text)); };
    Properties inputs = json["inputs"].texts();
    for (auto& [name, path] : inputs)
        path = pathOf(path).toStdString();
    const std::vector<FileKind> kinds = fileKinds();
    const auto kind =
        std::ranges::find(kinds, json["kind"].text(), [](const FileKind& each) { return traitsOf(each.kind).name; });
    return kinds.at(kind - kinds.begin()).open(pathOf(json["location"].text()), inputs);
}

Json platformJson(const Platform& platform)
{
    Json caches = Json::array();
    for (const Cache& cache : platform.caches)
        caches.push_back({{"level", cache.level}, {"bytes", cache.bytes}, {"cpus", cache.cpus}});
    return {{"machine", machineJson(platform.machine)},
            {"cpus", platform.topology.cpus},
            {"threads", platform.topology.defaultThreads},
            {"caches", caches},
            {"instruction_sets", platform.instructionSets}};
}

Platform readPlatform(const JsonReader& json)
{
    constexpr std::int64_t largestCache = std::int64_t{1} << 36;
    Platform platform{readMachine(json["machine"]),
                      {readCpus(json["cpus"]), static_cast<int>(json["threads"].integer(1, mostThreads))}};
    for (const JsonReader& cache : json["caches"].elements())
        platform.caches.push_back(
            {cache["level"].count(), cache["bytes"].integer(0, largestCache), readCpus(cache["cpus"])});
    platform.instructionSets = readTexts(json["instruction_sets"]);
    return platform;
}

BackendInfo readBackend(const JsonReader& json)
{
    const Reply reply = decodeReply(json["description"].text());
    const auto* description = std::get_if<Description>(&reply);
    if (!description)
        json["description"].fail(translate("Reports", "%1 must not be empty."));
    BackendInfo backend{.name = singleLine(json["name"].text()),
                        .program = QString::fromStdString(singleLine(json["program"].text())),
                        .isOutside = json["outside"].flag(),
                        .description = *description};
    if (backend.name.empty() || BackendId::of(backend.name).withoutCopy() != backend.name)
        throw InputError(translate("Plan", "Unknown backend '%1'.").arg(backend.name));
    if (!json["has_devices"].flag())
        backend.description.devices.clear();
    if (const JsonReader obstacle = json["obstacle"])
        backend.obstacle = {obstacle["status"].oneOf(statusNames),
                            {obstacle["code"].text(), obstacle["detail"].text()}};
    return backend;
}

} // namespace

Json orderJson(const Order& order, const Site& site)
{
    Json json{{"language", order.language.toStdString()},
              {"python_backends", order.pythonBackends},
              {"interpreters", textsJson(site.sources.interpreters)},
              {"outside_workers", textsJson(site.sources.outsideWorkers)},
              {"runtime_builds", textsJson(site.sources.runtimeBuilds)},
              {"nvidia_libraries", site.nvidiaLibraries.toStdString()},
              {"slurm", site.slurm.has_value()},
              {"time_limit", order.limits.time.count()}};
    if (order.limits.memoryBytes)
        json["memory_limit"] = *order.limits.memoryBytes;
    for (const UserFile& file : order.files) {
        json["files"].push_back({{"kind", traitsOf(file.kind).name},
                                 {"location", file.location().toStdString()},
                                 {"inputs", file.inputFiles}});
    }
    for (const ModelPointer& model : order.models)
        json["models"].push_back(modelJson(*model));
    return json;
}

std::pair<Order, Site> readOrder(const JsonReader& json, const QString& root)
{
    Order order{.pythonBackends = readTexts(json["python_backends"]),
                .limits = {Seconds(json["time_limit"].number())},
                .language = QString::fromStdString(json["language"].text())};
    if (json["memory_limit"])
        order.limits.memoryBytes = json["memory_limit"].integer(1, INT64_MAX);
    for (const JsonReader& file : json["files"].elements())
        order.files.push_back(readUsersFile(file, root));
    std::ranges::transform(json["models"].elements(), std::back_inserter(order.models), readModel);
    return {order,
            {.slurm = json["slurm"].flag() ? std::optional(QString()) : std::nullopt,
             .sources = {readPaths(json["interpreters"]), readPaths(json["outside_workers"]),
                         readPaths(json["runtime_builds"])},
             .nvidiaLibraries = pathHere(json["nvidia_libraries"].text())}};
}

Json offerJson(const Workers& workers)
{
    Json json{{"platform", platformJson(workers.platform.value())}};
    for (const BackendInfo& backend : workers.backends) {
        // A worker's own reply must name a device, but this may be of one that never answered.
        Description description = backend.description;
        description.devices.resize(std::max<std::size_t>(description.devices.size(), 1), {std::string(cpuDevice)});
        Json entry{{"name", backend.name},
                   {"has_devices", !backend.description.devices.empty()},
                   {"program", backend.program.toStdString()},
                   {"outside", backend.isOutside},
                   {"description", encodeReply(description)}};
        if (const std::optional<Obstacle>& obstacle = backend.obstacle) {
            entry["obstacle"] = {{"status", statusNames.of(obstacle->status)},
                                 {"code", obstacle->reason.code},
                                 {"detail", obstacle->reason.detail}};
        }
        json["backends"].push_back(std::move(entry));
    }
    return json;
}

Workers readOffer(const JsonReader& json)
{
    Workers workers{.platform = readPlatform(json["platform"])};
    try {
        std::ranges::transform(json["backends"].elements(), std::back_inserter(workers.backends), readBackend);
    } catch (const Failure& failure) {
        throw InputError(failure.what());
    }
    if (workers.backends.empty())
        json["backends"].fail(translate("Reports", "%1 must not be empty."));
    return workers;
}

Json progressJson(const Progress& progress)
{
    return {{"round", progress.round},
            {"rounds", progress.rounds},
            {"activity", progress.activity},
            {"may_last", progress.mayLast},
            {"share", progress.share},
            {"elapsed", progress.elapsed.count()},
            {"remaining", progress.remaining.count()}};
}

Progress readProgress(const JsonReader& json)
{
    constexpr std::size_t longestActivity = 200;
    const auto secondsAt = [&](const char* key) { return Seconds(std::clamp(json[key].number(), 0.0, 1e8)); };
    return {json["round"].count(),
            json["rounds"].count(),
            singleLine(json["activity"].text().substr(0, longestActivity)),
            json["may_last"].flag(),
            std::clamp(json["share"].number(), 0.0, 1.0),
            secondsAt("elapsed"),
            secondsAt("remaining")};
}

} // namespace layerbench
