/// Turns a selection into a report whose results wait for a run. Such a report is all the plan that there is.
#pragma once

#include "core/planning/selection/selection.h"
#include "core/workers/backends.h"

namespace layerbench {

/// Of the workers' machine and this moment.
Report emptyRun(const Workers& workers = {});
/// Notes the backend's version and properties.
void recordBackend(Report& report, const BackendInfo& backend);

/// A result that cannot run has its status and reason already. Throws InputError for a name that is not known.
Report planRun(Selection selection, const Workers& workers);

/// The devices, modes and data types that the selection lists and none of the report's results has.
std::vector<std::string> unusedChoices(const Selection& selection, const Report& report);

/// "24 measurements, about 15 s", of what the report has left to do.
std::string planSummary(const Report& report);

} // namespace layerbench
