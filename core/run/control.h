/// The control: a fixed workload that is timed among the turns. Two runs on one machine can tell from it how much the
/// machine itself has changed.
#pragma once

#include "core/run/worker_process.h"

#include <memory>

namespace layerbench {

class Control
{
public:
    /// Arithmetic on data in the near caches, and a pass through main memory. The first is quick and leaves the last
    /// cache alone, so it suits the gaps between turns.
    enum class Part { Compute, Memory };
    static constexpr auto partNames = enumNames<Part>("compute", "memory");

    Control(const QString& workerFolder, std::vector<int> cpus, std::stop_token stop);

    /// In nanoseconds, on the CPUs of so many threads. Nothing where the probe cannot run. Throws Stopped.
    std::optional<double> time(Part part, int threads);
    /// Ends its processes. The next time() starts them again.
    void rest() { m_probes.clear(); }

private:
    WorkerProcess& probeFor(Part part, int threads);

    QString m_program;
    std::vector<int> m_cpus;
    std::stop_token m_stop;
    std::map<std::pair<Part, int>, std::unique_ptr<WorkerProcess>> m_probes;
    bool m_hasFailed = false;
};

} // namespace layerbench
