#include "app/models/worker_search.h"

#include "core/workers/python.h"
#include "core/workers/runtime_builds.h"

namespace layerbench {

WorkerSearch::WorkerSearch(QString folder, QObject* parent) : QObject(parent), m_folder(std::move(folder))
{
    start();
}

void WorkerSearch::start()
{
    m_isComplete = false;
    m_thread = {};
    if (m_isPaused)
        return;
    m_thread = std::jthread(
        [this, preferences = Preferences::load()](const std::stop_token& stop) { search(stop, preferences); });
}

void WorkerSearch::setPaused(bool isPaused)
{
    if (std::exchange(m_isPaused, isPaused) != isPaused && !m_isComplete)
        start();
}

void WorkerSearch::search(const std::stop_token& stop, const Preferences& preferences)
{
    Workers workers = discoverWorkers(m_folder, preferences.outsideWorkers, std::chrono::seconds(30), stop);
    addRuntimeBuilds(workers, preferences.runtimeBuilds, stop);
    const auto publishWith = [&](const std::vector<BackendInfo>& frameworks, bool isComplete) {
        workers.addPythonBackends(frameworks);
        const auto publish = [this, workers, stop, isComplete] {
            if (stop.stop_requested())
                return;
            m_workers = workers;
            m_isComplete = isComplete;
            emit found();
        };
        QMetaObject::invokeMethod(this, publish, Qt::QueuedConnection);
    };

    std::vector<BackendInfo> awaited;
    for (const std::string& name : pythonBackendIds())
        awaited.push_back(unprobedPythonBackend(name, {.reason = {.detail = tr("Looking for it…").toStdString()}}));
    publishWith(awaited, false);
    publishWith(discoverPythonBackends(m_folder, preferences.interpreters, pythonBackendIds(), stop), true);
}

} // namespace layerbench
