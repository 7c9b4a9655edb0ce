#include "core/workers/runtime_builds.h"

#include "core/host/folders.h"

#include <QDir>

namespace layerbench {
namespace {

BackendInfo probedBuild(const QString& typed, const Workers& workers, const std::stop_token& stop)
{
    const BackendSpec& spec = onnxBackend();
    BackendInfo build{.name = spec.id,
                      .program = workerProgram(workers.folder, spec.worker),
                      .description = {.workloads = spec.workloads}};
    try {
        build.arguments << findRuntimeLibrary(typed);
        build = probed(std::move(build), std::chrono::seconds(30), stop);
    } catch (const InputError& error) {
        build.obstacle = {.reason = {.detail = error.what()}};
    }
    const std::string label =
        spellableName(build.obstacle ? QDir(typed).dirName() : QString::fromStdString(build.description.version));
    build.name = unusedBackendName(BackendId{spec.id, label.empty() ? "other" : label}.text(), workers.names());
    return build;
}

} // namespace

QString findRuntimeLibrary(const QString& typed)
{
    if (QFileInfo(typed).isFile())
        return QFileInfo(typed).absoluteFilePath();
    const QString stem = QString::fromStdString(onnxBackend().libraryFile);
    const QString package = QString::fromStdString(onnxBackend().id);
    QStringList places{".", "lib", "lib64", "capi"};
    for (const QString& python : QDir(typed + "/lib").entryList({"python3*"}, QDir::Dirs))
        places << QString("lib/%1/site-packages/%2/capi").arg(python, package);
    for (const QString& place : typed.isEmpty() ? QStringList() : places) {
        const QFileInfoList found = QDir(typed + u'/' + place).entryInfoList({stem + u'*'}, QDir::Files, QDir::Name);
        if (!found.empty())
            return found.front().absoluteFilePath();
    }
    throw InputError(translate("Backends", "'%1' is neither a build of ONNX Runtime nor a folder that holds %2.")
                         .arg(typed.toStdString(), stem.toStdString()));
}

void addRuntimeBuilds(Workers& workers, const QStringList& typed, const std::stop_token& stop)
{
    auto place = std::ranges::find(workers.backends, onnxBackend().id, &BackendInfo::name) - workers.backends.begin();
    for (const QString& each : typed) {
        BackendInfo build = probedBuild(each, workers, stop);
        place = std::min(place + 1, std::ssize(workers.backends));
        workers.backends.insert(workers.backends.begin() + place, std::move(build));
    }
}

} // namespace layerbench
