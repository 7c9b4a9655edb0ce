/// Takes a contender's turn while watching its CPUs, and takes it again if other programs got in its way.
#pragma once

#include "core/run/retakes.h"
#include "core/workers/worker_process.h"

namespace layerbench {

/// Names a result across its rounds.
using ResultKey = std::tuple<std::string, Pass, Contender>;

inline ResultKey keyOf(const Result& result)
{
    return {result.caseTitle(), result.pass, result.contender};
}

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
    /// Asks for `retake` until the disturbance is over. Throws what WorkerProcess throws.
    Turn take(WorkerProcess& worker, const Result& result, const MeasureRequest& first, const MeasureRequest& retake);
    bool isMachineBusy() const { return m_retakes.isMachineBusy(); }

private:
    std::vector<int> m_cpus;
    Retakes m_retakes;
    std::map<ResultKey, double> m_ownWaiting;
};

} // namespace layerbench
