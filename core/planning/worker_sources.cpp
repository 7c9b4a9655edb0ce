#include "core/planning/worker_sources.h"

#include "core/host/files.h"
#include "core/planning/selection/spelling.h"
#include "core/report/data/labels.h"
#include "core/text/strings.h"
#include "core/workers/python.h"
#include "core/workers/runtime_builds.h"

namespace layerbench {

std::vector<std::string> pythonBackendsAmong(const std::vector<std::string>& backends, bool allByDefault)
{
    std::vector<std::string> wanted = pythonBackendIds();
    if (backends.empty() && allByDefault)
        return wanted;
    std::erase_if(wanted, [&](const std::string& framework) {
        return std::ranges::none_of(
            backends, [&](const std::string& name) { return BackendId::of(lowerCase(name)).library == framework; });
    });
    return wanted;
}

std::vector<std::string> pythonBackendsFor(const Selection& selection, const std::vector<std::string>& named,
                                           bool allByDefault)
{
    std::vector<std::string> wanted = pythonBackendsAmong(named, allByDefault);
    // A module needs its own framework for the export, whoever is to run it.
    for (const WorkloadKind kind : selection.specialKinds()) {
        const bool isNeeded = named.empty() || traitsOf(kind).convertsTo;
        std::ranges::copy_if(pythonBackendIds(), std::back_inserter(wanted),
                             [&](const std::string& id) { return isNeeded && findBackendSpec(id)->takes(kind); });
    }
    dropRepeats(wanted);
    return wanted;
}

Workers findWorkers(const QString& folder, const WorkerSources& sources, const std::vector<std::string>& frameworks,
                    const std::stop_token& stop, std::chrono::duration<double> timeLimit)
{
    std::ranges::for_each(sources.interpreters, requireInterpreter);
    std::ranges::for_each(sources.outsideWorkers, requireOutsideWorker);
    std::ranges::for_each(sources.runtimeBuilds, findRuntimeLibrary);
    Workers workers = discoverWorkers(folder, sources.outsideWorkers, timeLimit, stop);
    addRuntimeBuilds(workers, sources.runtimeBuilds, stop);
    for (const BackendInfo& build : workers.backends) {
        if (!build.arguments.empty() && build.obstacle && !stop.stop_requested())
            failToRead(build.arguments.front(), reasonText(build.obstacle->reason));
    }
    workers.addPythonBackends(discoverPythonBackends(folder, sources.interpreters, frameworks, stop));
    return workers;
}

} // namespace layerbench
