/// Asks a worker for the profile of the case that it holds, after a round's turns.
#pragma once

#include "core/report/data/report.h"
#include "core/workers/backends.h"

namespace layerbench {

/// Whether the result's profile should have another round.
bool needsProfile(const Result& result);

/// Adds to the result's profile, or notes there why it has none. That never costs the result its times. Returns false
/// if the worker has failed, and must not be used again. Throws Stopped.
bool takeProfile(Result& result, WorkerProcess& worker, const Description& description);

/// Once, for a result that has just got its first profile. `graph` is its model as our ops.
void describeNodes(Result& result, const Graph& graph, const Models& models);

} // namespace layerbench
