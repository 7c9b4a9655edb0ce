#include "core/workers/backends.h"

#include "core/host/folders.h"
#include "core/text/strings.h"
#include "core/workers/worker_process.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QStandardPaths>

#include <future>

namespace layerbench {
namespace {

std::string outsideName(const BackendInfo& backend, const Workers& others)
{
    std::vector<std::string> taken = others.names();
    std::ranges::copy(pythonBackendIds(), std::back_inserter(taken));
    const QString own = QString::fromStdString(backend.description.name);
    return unusedBackendName(spellableName(own.isEmpty() ? QFileInfo(backend.program).fileName() : own), taken);
}

/// The loader's own words, which it never translates.
std::optional<Reason> missingLibraryIn(const QString& lastWords)
{
    static const QRegularExpression complaint("error while loading shared libraries: ([^:]+): ");
    const QRegularExpressionMatch match = complaint.match(lastWords);
    if (!match.hasMatch())
        return std::nullopt;
    return Reason{reasons::missingLibrary, Message("It is %1.").arg(match.captured(1).toStdString())};
}

QString programOnPath(const QString& typed)
{
    const QString path = QFileInfo::exists(typed) ? typed : QStandardPaths::findExecutable(typed);
    return path.isEmpty() ? typed : QFileInfo(path).absoluteFilePath();
}

} // namespace

bool BackendInfo::canRun(WorkloadKind kind) const
{
    for (std::optional form = kind; form; form = traitsOf(*form).convertsTo) {
        if (takes(*form))
            return form == kind || form != WorkloadKind::Model || description.wantsGraph;
    }
    return false;
}

Index BackendInfo::newestOpset() const
{
    const auto opset = description.properties.find("opset");
    return opset == description.properties.end() ? 0 : QString::fromStdString(opset->second).toLongLong();
}

std::optional<std::string> BackendInfo::frontEndVersion() const
{
    const BackendSpec* spec = findBackendSpec(name);
    const auto version = spec ? description.properties.find(lowerCase(spec->frontEnd)) : description.properties.end();
    return version == description.properties.end() ? std::nullopt : std::optional(version->second);
}

std::unique_ptr<WorkerProcess> BackendInfo::start(WorkerLimits limits, const std::stop_token& stop) const
{
    limits.start = startAllowance;
    return std::make_unique<WorkerProcess>(program, limits, stop, arguments);
}

BackendInfo probed(BackendInfo backend, std::chrono::duration<double> timeLimit, const std::stop_token& stop)
{
    backend.obstacle.reset();
    try {
        backend.description = backend.start({timeLimit}, stop)->ask(HelloRequest{});
        if (backend.description.unavailable)
            backend.obstacle = {.reason = *backend.description.unavailable};
        // Elsewhere it means that a GPU is missing.
        if (const BackendSpec* spec = findBackendSpec(backend.name); spec && !spec->libraryFile.empty())
            backend.description.unavailable.reset();
    } catch (const WorkerLost& lost) {
        backend.obstacle = {lost.status(), lost.reason(), lost.end()};
        // Such as the end of a traceback.
        const QString lastWords = QString::fromStdString(lost.end().standardError).trimmed().section(u'\n', -1);
        if (!lastWords.isEmpty())
            backend.obstacle->reason.detail += ' ' + lastWords.left(300).toStdString();
        // A built-in backend is optional, so a machine without its library is not a broken one.
        if (const std::optional<Reason> lack = missingLibraryIn(lastWords); lack && !backend.isOutside)
            backend.obstacle = {.reason = *lack};
    } catch (const Failure& failure) {
        backend.obstacle = {failure.status(), failure.reason()};
    } catch (const Stopped&) {
        backend.obstacle = {Status::Cancelled, {reasons::stopped}};
    }
    return backend;
}

std::string spellableName(const QString& text)
{
    static const QRegularExpression unfit("[^a-z0-9_.+-]");
    return text.toLower().replace(unfit, "_").toStdString();
}

std::string unusedBackendName(const std::string& stem, const std::vector<std::string>& taken)
{
    std::string name = stem;
    for (int copy = 2; std::ranges::count(taken, name) > 0; ++copy)
        name = Message("%1-%2").arg(stem, copy);
    return name;
}

void requireOutsideWorker(const QString& typed)
{
    const QFileInfo file(programOnPath(typed));
    if (!file.isFile() || !file.isExecutable())
        throw InputError(
            translate("Backends", "The worker '%1' is no program that can be run.").arg(typed.toStdString()));
}

Machine Workers::machine() const
{
    return platform ? platform->machine : Host().describe();
}

std::vector<std::int64_t> Workers::cacheSizes(std::span<const int> cpus) const
{
    return platform ? sizesByLevel(platform->caches, cpus) : Host().cacheSizes(cpus);
}

void Workers::addPythonBackends(const std::vector<BackendInfo>& found)
{
    std::erase_if(backends, [](const BackendInfo& backend) { return needsPython(backend.name); });
    backends.insert(std::ranges::find_if(backends, &BackendInfo::isOutside), found.begin(), found.end());
}

const BackendInfo* Workers::find(std::string_view name) const
{
    const auto backend = std::ranges::find(backends, BackendId::of(name).withoutCopy(), &BackendInfo::name);
    return backend == backends.end() ? nullptr : &*backend;
}

std::vector<std::string> Workers::names() const
{
    std::vector<std::string> result(backends.size());
    std::ranges::transform(backends, result.begin(), &BackendInfo::name);
    return result;
}

const BackendInfo* Workers::converterOf(WorkloadKind kind) const
{
    const auto fitness = [&](const BackendInfo& backend) {
        return std::tuple(backend.takes(kind), !backend.obstacle, backend.newestOpset());
    };
    const auto best = std::ranges::max_element(backends, {}, fitness);
    return best != backends.end() && best->takes(kind) ? &*best : nullptr;
}

bool Workers::isExclusive(std::string_view device) const
{
    return std::ranges::any_of(backends, [&](const BackendInfo& backend) {
        return std::ranges::any_of(backend.description.devices,
                                   [&](const Device& each) { return each.id == device && each.isExclusive; });
    });
}

Workers discoverWorkers(const QString& folder, const QStringList& outsidePrograms,
                        std::chrono::duration<double> timeLimit, const std::stop_token& stop)
{
    std::vector<BackendInfo> candidates;
    for (const BackendSpec& spec : backendTable()) {
        if (spec.needsPython)
            continue;
        candidates.push_back({spec.id, workerProgram(folder, spec.worker)});
        if (!spec.workloads.empty())
            candidates.back().description.workloads = spec.workloads;
    }
    for (const QString& program : outsidePrograms)
        candidates.push_back({.program = programOnPath(program), .isOutside = true});

    std::vector<std::future<BackendInfo>> probes;
    probes.reserve(candidates.size());
    const auto probeIfBuilt = [&](BackendInfo backend) {
        if (backend.isOutside || QFileInfo::exists(backend.program))
            return probed(std::move(backend), timeLimit, stop);
        backend.obstacle = {.reason = {reasons::notBuilt}};
        return backend;
    };
    for (const BackendInfo& candidate : candidates)
        probes.push_back(std::async(std::launch::async, probeIfBuilt, candidate));

    Workers workers{folder};
    for (std::future<BackendInfo>& probe : probes) {
        BackendInfo backend = probe.get();
        if (backend.isOutside)
            backend.name = outsideName(backend, workers);
        workers.backends.push_back(std::move(backend));
    }
    return workers;
}

} // namespace layerbench
