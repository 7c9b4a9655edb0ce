/// What exporting and replaying artifacts add to a run. All is called in the run's thread.
#pragma once

#include "core/report/data/report.h"
#include "core/workers/worker_process.h"

namespace layerbench {

class RunHooks
{
public:
    RunHooks() = default;
    RunHooks(const RunHooks&) = delete;
    RunHooks& operator=(const RunHooks&) = delete;
    virtual ~RunHooks() = default;

    /// Where the result's given tensors are stored; empty for seeded ones.
    virtual std::string tensorFolder(const Result& /*result*/) const { return {}; }
    /// Once for each result, while its worker holds the case. `expected` is the reference's answer, or null.
    /// A Failure ends the result, and an InputError the run.
    virtual void afterCheck(const Result& result, const Graph& graph, WorkerProcess& worker,
                            const Answer* expected) = 0;
    /// Also after a stop.
    virtual void afterRun(const Report& /*report*/) {}
};

} // namespace layerbench
