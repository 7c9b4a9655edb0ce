/// The control: a fixed workload that is timed among the turns. Two runs on one machine can tell from it how much the
/// machine itself has changed.
#pragma once

#include "core/stats/drift.h"
#include "core/workers/worker_process.h"

#include <memory>

namespace layerbench {

class Control
{
public:
    /// Several kinds of work on the cores, and a pass through main memory. The first is quick and leaves the last cache
    /// alone, so it suits the gaps between turns.
    enum class Unit { Cores, Memory };

    Control(const QString& workerFolder, std::vector<int> cpus, std::stop_token stop);

    /// Adds a time to each of the unit's parts, on the CPUs of so many threads. Adds none where the probe cannot run.
    /// Throws Stopped.
    void time(Unit unit, int threads, ControlTimes& times);
    /// Ends its processes. The next time() starts them again.
    void rest() { m_probes.clear(); }

private:
    WorkerProcess& probeFor(Unit unit, int threads);

    QString m_program;
    std::vector<int> m_cpus;
    std::stop_token m_stop;
    std::map<std::pair<Unit, int>, std::unique_ptr<WorkerProcess>> m_probes;
    bool m_hasFailed = false;
};

/// A round's figure from the times of one part. A mean tells for how much of the round the cores were shared, which a
/// median would not. A time that an interruption fell into is cut down.
double controlFigure(Samples times);

} // namespace layerbench
