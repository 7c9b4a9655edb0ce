/// Makes a report fit to be shared with strangers.
#pragma once

#include "core/report/report.h"

namespace layerbench {

/// Drops the hosts' names, and replaces them and users' names wherever else they stand. Users are known by the home
/// folders that the report mentions, and by who runs this program. Keys that this version does not know are dropped.
Report withoutNames(Report report);

} // namespace layerbench
