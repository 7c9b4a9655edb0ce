/// Makes a report fit to be shared with strangers.
#pragma once

#include "core/report/data/report.h"

namespace layerbench {

/// What the caller knows, and the report does not say.
struct KnownNames
{
    std::vector<std::string> folderSources; ///< the sources that are named after a folder
    std::vector<std::string> hosts;         ///< of reports whose results were put into another
};

/// Drops the hosts' names, and replaces the names of hosts, users, folders and Python environments wherever else they
/// stand, in any letter case. What differed still differs. Users are known by the home folders that the report
/// mentions, and by who runs this program. Keys that this version does not know are dropped.
Report withoutNames(Report report, const KnownNames& known = {});

} // namespace layerbench
