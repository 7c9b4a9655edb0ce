#include "core/workers/python.h"

#include "core/host/cache.h"
#include "core/host/folders.h"

#include <QDir>
#include <QStandardPaths>

#include <algorithm>
#include <future>

namespace layerbench {
namespace {

struct Interpreter
{
    QString path;
    std::string label;        ///< where there are several
    bool isDeliberate = true; ///< the user named or activated it, and so would install into it
};

/// Links are kept, since a virtual environment is known by the path of its interpreter. Empty where there is none.
QString findInterpreter(const QString& typed)
{
    QFileInfo file(typed);
    if (file.isDir())
        file.setFile(typed + (QFileInfo::exists(typed + "/bin/python3") ? "/bin/python3" : "/bin/python"));
    else if (!file.exists() && !typed.contains(u'/'))
        file.setFile(QStandardPaths::findExecutable(typed));
    return file.exists() || file.isSymLink() ? QDir::cleanPath(file.absoluteFilePath()) : QString();
}

/// "venv" says little, so such an environment is called after the project that holds it.
std::string environmentName(const QString& interpreter)
{
    QString folder = QFileInfo(interpreter).path();
    if (QFileInfo(folder).fileName() != "bin")
        return spellableName(QFileInfo(interpreter).fileName());
    folder = QFileInfo(folder).path();
    if (QStringList{"venv", ".venv", "env", ".env"}.contains(QFileInfo(folder).fileName()))
        folder = QFileInfo(folder).path();
    const std::string name = spellableName(QFileInfo(folder).fileName());
    return name.empty() ? "system" : name;
}

std::vector<Interpreter> labelled(const QStringList& typed)
{
    std::vector<Interpreter> interpreters;
    std::vector<std::string> labels;
    for (const QString& each : typed) {
        const QString found = findInterpreter(each);
        const QString path = found.isEmpty() ? each : found;
        labels.push_back(unusedBackendName(environmentName(path), labels));
        interpreters.push_back({path, typed.size() > 1 ? labels.back() : ""});
    }
    return interpreters;
}

std::vector<Interpreter> usualInterpreters(const QString& folder)
{
    std::vector<Interpreter> interpreters;
    const auto add = [&](const QString& place, bool isDeliberate) {
        const QString path = place.isEmpty() ? place : findInterpreter(place);
        if (QFileInfo::exists(path) && std::ranges::count(interpreters, path, &Interpreter::path) == 0)
            interpreters.push_back({.path = path, .isDeliberate = isDeliberate});
    };
    add(qEnvironmentVariable("VIRTUAL_ENV"), true);
    add(qEnvironmentVariable("CONDA_PREFIX"), true);
    add(folder + "/../keras", false);
    add(QStandardPaths::findExecutable("python3"), false);
    return interpreters;
}

BackendInfo probedIn(const Interpreter& interpreter, const std::string& framework, const QString& folder,
                     const std::stop_token& stop)
{
    BackendInfo backend = unprobedPythonBackend(framework, {});
    const BackendSpec& spec = *findBackendSpec(framework);
    backend.name = BackendId{spec.id, interpreter.label}.text();
    backend.program = interpreter.path;
    backend.arguments = QStringList{workerProgram(folder, spec.worker), QString::fromStdString(spec.id),
                                    boundedCacheFolder(spec.worker.c_str())};
    backend.startAllowance = std::chrono::minutes(3); // importing from a cold disk or a network's takes that long
    backend = probed(std::move(backend), std::chrono::seconds(30), stop);
    if (backend.obstacle)
        backend.description.workloads = spec.workloads;
    if (backend.obstacle && backend.obstacle->workerEnd)
        backend.obstacle->reason.detail += Message(" The interpreter is %1.").arg(interpreter.path.toStdString());
    return backend;
}

/// Of those that cannot run it, the first that the user chose says why; or else the first in which it is broken.
BackendInfo firstThatHas(const std::string& framework, const QString& folder, const std::stop_token& stop)
{
    std::optional<BackendInfo> explanation;
    for (const Interpreter& interpreter : usualInterpreters(folder)) {
        BackendInfo backend = probedIn(interpreter, framework, folder, stop);
        if (!backend.obstacle || stop.stop_requested())
            return backend;
        if (!explanation && (interpreter.isDeliberate || backend.obstacle->reason.code == reasons::importError))
            explanation = std::move(backend);
    }
    const bool isCheckout = QFileInfo::exists(folder + "/../../../packaging/dev");
    const std::string& packages = findBackendSpec(framework)->packages;
    const std::string command = isCheckout ? "packaging/dev keras" : "python3 -m pip install " + packages;
    return explanation.value_or(
        unprobedPythonBackend(framework, {.reason = {reasons::notInstalled, "Run: " + command}}));
}

} // namespace

void requireInterpreter(const QString& typed)
{
    if (findInterpreter(typed).isEmpty())
        throw InputError(translate("Python", "'%1' is no Python interpreter or environment.").arg(typed.toStdString()));
}

BackendInfo unprobedPythonBackend(const std::string& name, Obstacle obstacle)
{
    const BackendSpec& spec = *findBackendSpec(name);
    BackendInfo backend{
        .name = name, .description = {.modes = {}, .workloads = spec.workloads}, .obstacle = std::move(obstacle)};
    for (const BackendSpec::Mode& mode : spec.modes)
        backend.description.modes.push_back(mode.name);
    return backend;
}

std::vector<BackendInfo> discoverPythonBackends(const QString& folder, const QStringList& interpreters,
                                                const std::vector<std::string>& wanted, const std::stop_token& stop)
{
    std::vector<std::future<BackendInfo>> probes;
    for (const std::string& framework : wanted) {
        if (interpreters.empty())
            probes.push_back(std::async(std::launch::async, firstThatHas, framework, folder, stop));
        for (const Interpreter& interpreter : labelled(interpreters))
            probes.push_back(std::async(std::launch::async, probedIn, interpreter, framework, folder, stop));
    }
    std::vector<BackendInfo> backends(probes.size());
    std::ranges::transform(probes, backends.begin(), [](std::future<BackendInfo>& probe) { return probe.get(); });
    return backends;
}

} // namespace layerbench
