/// Carries out whatever a report has left to do, round by round, in the calling thread.
#pragma once

#include "core/planning/estimates.h"
#include "core/workers/backends.h"
#include "core/workers/worker_process.h"

#include <functional>

namespace layerbench {

class RoundKeeper;
class RunHooks;

/// A run on another machine has no estimate until it is running.
enum class Stage { Connecting, Queued, Starting, Running };

struct Progress
{
    int round = 1;
    int rounds = 1;
    std::string activity; ///< "checking Conv2D on Eigen", in the user's language
    bool mayLast = false; ///< the activity may take seconds, and times no turn
    double share = 0;     ///< of the run that is done
    Seconds elapsed{};
    Seconds remaining{};
    Stage stage = Stage::Running;

    /// "Round 2 of 5, Conv2D on Eigen".
    std::string text() const;
};

struct RunOptions
{
    WorkerLimits limits; ///< without a memory limit, most of what is available at the start
    std::stop_token stop;
    RoundKeeper* journal = nullptr;
    /// Called while no contender is being timed, with the indices of the results that changed since the last call.
    /// The run waits for it.
    std::function<void(const Report&, std::span<const std::size_t> changed, const Progress&)> observer;
    std::shared_ptr<RunHooks> hooks;
};

/// After a stop, the results that have nothing to show are cancelled, and the others keep their rounds.
Report runReport(Report report, const Workers& workers, RunOptions options);

} // namespace layerbench
