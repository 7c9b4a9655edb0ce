#include "core/run/backends.h"

#include "core/run/folders.h"
#include "core/run/worker_process.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QStandardPaths>

#include <future>

namespace layerbench {
namespace {

BackendInfo probed(BackendInfo backend, const WorkerLimits& limits, const std::stop_token& stop)
{
    if (!QFileInfo::exists(backend.program)) {
        backend.obstacle = {.reason = {reasons::notBuilt}};
        return backend;
    }
    try {
        backend.description = WorkerProcess(backend.program, limits, stop).ask(HelloRequest{});
        if (backend.description.unavailable)
            backend.obstacle = {.reason = *backend.description.unavailable};
    } catch (const WorkerLost& lost) {
        backend.obstacle = {lost.status(), lost.reason(), lost.end()};
        // Such as the loader's complaint about a missing library.
        const QString lastWords = QString::fromStdString(lost.end().standardError).trimmed().section(u'\n', -1);
        if (!lastWords.isEmpty())
            backend.obstacle->reason.detail += ' ' + lastWords.left(300).toStdString();
    } catch (const Failure& failure) {
        backend.obstacle = {failure.status(), failure.reason()};
    } catch (const Stopped&) {
        backend.obstacle = {Status::Cancelled, {reasons::stopped}};
    }
    return backend;
}

QString outsideProgram(const QString& typed)
{
    const QFileInfo file(QFileInfo::exists(typed) ? typed : QStandardPaths::findExecutable(typed));
    if (!file.isFile() || !file.isExecutable())
        throw InputError(
            translate("Backends", "The worker '%1' is no program that can be run.").arg(typed.toStdString()));
    return file.absoluteFilePath();
}

/// One that --backends can spell, and that no other backend has.
std::string outsideName(const BackendInfo& backend, const Workers& others)
{
    static const QRegularExpression unfit("[^a-z0-9_.+-]");
    const QString own = QString::fromStdString(backend.description.name);
    const std::string stem =
        (own.isEmpty() ? QFileInfo(backend.program).fileName() : own).toLower().replace(unfit, "_").toStdString();
    std::string name = stem;
    for (int copy = 2; others.find(name); ++copy)
        name = Message("%1-%2").arg(stem, copy);
    return name;
}

} // namespace

const BackendInfo* Workers::find(std::string_view name) const
{
    const auto backend = std::ranges::find(backends, baseBackendName(name), &BackendInfo::name);
    return backend == backends.end() ? nullptr : &*backend;
}

std::vector<std::string> Workers::names() const
{
    std::vector<std::string> result(backends.size());
    std::ranges::transform(backends, result.begin(), &BackendInfo::name);
    return result;
}

Workers discoverWorkers(const QString& folder, const QStringList& outsidePrograms,
                        std::chrono::duration<double> timeLimit, const std::stop_token& stop)
{
    std::vector<BackendInfo> candidates;
    for (const QString& name : QString(LAYERBENCH_BACKENDS).split(u','))
        candidates.push_back({name.toStdString(), workerProgram(folder, name.toStdString())});
    for (const QString& program : outsidePrograms)
        candidates.push_back({.program = outsideProgram(program), .isOutside = true});

    std::vector<std::future<BackendInfo>> probes;
    probes.reserve(candidates.size());
    for (const BackendInfo& candidate : candidates)
        probes.push_back(std::async(std::launch::async, probed, candidate, WorkerLimits{timeLimit}, stop));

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
