/// One round of one case and pass: every contender is prepared, checked and warmed up, and then they take turns.
#pragma once

#include "core/run/conversions.h"
#include "core/run/race.h"
#include "core/run/reference_answers.h"
#include "core/run/run_hooks.h"
#include "core/run/worker_pool.h"

#include <functional>

namespace layerbench {

enum class RoundStep { Converting, Reference, Starting, Preparing, Checking, Timing, Profiling };

struct RoundContext
{
    const Workers& workers;
    WorkerPool& pool;
    const ReferenceAnswers& reference;
    Conversions& conversions;
    std::optional<std::int64_t> memoryLimit;
    RunState& state;
    /// Called before each step, with the result that it is for; never between turns.
    std::function<void(RoundStep, const Result&)> announce;
    RunHooks* hooks = nullptr;
    bool profiles = false;
};

/// Gives each of the results, which share a pass and a case or a race between variants, one more round or the status
/// that says why not. One that has to wait for an exclusive device gets neither, and needs another call. Throws
/// Stopped, and then none of them has a new round, so that their rounds always pair up.
std::vector<Result> runCaseRound(std::vector<Result> results, const RoundContext& context);

/// Whether its next round may find the memory that the worker's earlier cases have freed. A decode case's calls
/// allocate next to nothing, and its first round has shown its peak memory.
bool reusesMemory(const Result& result);

} // namespace layerbench
