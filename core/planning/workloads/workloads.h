/// The cases and passes that a selection stands for.
#pragma once

#include "core/planning/workloads/memory_demand.h"
#include "core/planning/selection/selection.h"

namespace layerbench {

struct PlannedCase
{
    Result result; ///< with all that does not depend on the contender; unsupported if no backend could run it
    MemoryDemand memory;
};

/// Throws InputError.
std::vector<PlannedCase> workloadsOf(const Selection& selection);

} // namespace layerbench
