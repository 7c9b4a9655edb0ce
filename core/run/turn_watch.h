/// Takes a contender's turn while watching its CPUs, and takes it again if other programs got in its way.
#pragma once

#include "core/run/retakes.h"
#include "core/run/worker_process.h"

namespace layerbench {

/// One for a run.
class TurnWatch
{
public:
    explicit TurnWatch(std::vector<int> cpus) : m_cpus(std::move(cpus)) {}

    struct Turn
    {
        Measured measured;
        bool isDisturbed = false;
        bool isRetake = false; ///< so it has followed a turn of its own
    };
    /// Throws what WorkerProcess throws.
    Turn take(WorkerProcess& worker, const Result& result, const MeasureRequest& request);

private:
    std::vector<int> m_cpus;
    Retakes m_retakes;
    std::map<std::tuple<std::string, Pass, Contender>, double> m_ownWaiting;
};

} // namespace layerbench
