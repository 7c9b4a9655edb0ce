#include "tests/support/conformance.h"

#include "core/workers/worker_process.h"

namespace layerbench::testing {

std::function<conformance::Conversation()> starterOf(const BackendInfo& backend)
{
    return [&backend] {
        return [worker = std::shared_ptr(backend.start({}, {}))](const Request& request) {
            try {
                return std::visit([&](const auto& concrete) -> Reply { return worker->ask(concrete); }, request);
            } catch (const WorkerLost& lost) {
                throw Failure(lost.status(),
                              {lost.reason().code, lost.reason().detail + '\n' + lost.end().standardError});
            }
        };
    };
}

int countUnexcused(const std::vector<Fault>& faults, const std::function<bool(const Fault&)>& isExcused)
{
    int count = 0;
    for (const Fault& fault : faults) {
        if (isExcused && isExcused(fault))
            continue;
        qWarning("%s", fault.text().c_str());
        ++count;
    }
    return count;
}

} // namespace layerbench::testing
