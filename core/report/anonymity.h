/// Makes a report fit to be shared with strangers.
#pragma once

#include "core/report/report.h"

namespace layerbench {

/// Drops the hosts' names, and replaces the names of hosts, users, folders and Python environments wherever else they
/// stand, in any letter case. What differed still differs. Users are known by the home folders that the report
/// mentions, and by who runs this program. Keys that this version does not know are dropped. `folderSources` are the
/// names of sources that the caller has named after a folder.
Report withoutNames(Report report, const std::vector<std::string>& folderSources = {});

} // namespace layerbench
