#include "app/cli/options/worker_options.h"

#include "core/host/folders.h"
#include "core/text/strings.h"
#include "core/workers/python.h"

#include <algorithm>

namespace layerbench {

std::vector<Option> workerOptions()
{
    return {
        {"python", "PATH",
         translate("Workers", "The Python interpreter or environment that has Keras. Repeat it to race several.")},
        {"worker", "PROGRAM", translate("Workers", "Add an outside worker as a backend. May be repeated.")},
    };
}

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

Workers workersOf(const CommandLine& line, const std::vector<std::string>& frameworks, const std::stop_token& stop,
                  std::chrono::duration<double> timeLimit)
{
    for (const QString& typed : line.values("python"))
        requireInterpreter(typed);
    for (const QString& typed : line.values("worker"))
        requireOutsideWorker(typed);
    Workers workers = discoverWorkers(programFolder(), line.values("worker"), timeLimit, stop);
    workers.addPythonBackends(discoverPythonBackends(workers.folder, line.values("python"), frameworks, stop));
    return workers;
}

} // namespace layerbench
