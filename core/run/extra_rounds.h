/// Gives the races that are not yet decided more rounds, when a run has made those that it planned.
#pragma once

#include "core/report/data/report.h"
#include "core/workers/backends.h"

namespace layerbench {

/// Doubles the result's rounds, as one more look.
void planAnotherLook(Result& result);

struct MachineState
{
    bool isVirtual = false;
    bool isBusy = false; ///< other programs keep disturbing the turns
};

/// At normal and thorough effort, plans another look at races that are undecided, or whose winner is not clear enough
/// to stop at. The number of looks and the time that they take are bounded. A run with a gate gets them at any
/// effort, for as long as an interval holds the limit. Gives the results that have work again.
std::vector<std::size_t> planExtraRounds(Report& report, const Workers& workers, MachineState machine);

} // namespace layerbench
