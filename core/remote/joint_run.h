/// A run on several sites at once, as one report with a source for each.
#pragma once

#include "core/remote/session.h"
#include "core/run/journal.h"

namespace layerbench {

/// No two of its members are called at once.
struct JointObserver
{
    /// Before anything is measured. Gives the journal, if there is to be one. Throws InputError.
    std::function<Journal*(const Report&)> startJournal;
    std::function<void(const Progress&)> progressed;
    std::function<void(const std::string& failure)> failed;
};

struct JointOutcome
{
    Report report; ///< without results if no site got as far as a plan
    int failures = 0;
    int badInputs = 0; ///< among those
};

/// Each site's part of a run that is to be resumed: the source of its name, or else the next unfinished one.
/// Where there are as many sites as sources and no name matches, they go in order.
/// It has no results where there is neither.
std::vector<Report> partsForSites(const Report& resumed, const std::vector<Site>& sites);

/// One site gives a plain report. `earlier` is the run that is resumed: a source of it that no site takes stays as it
/// is.
JointOutcome runJointly(const std::vector<SiteJob>& jobs, const std::optional<Report>& earlier, const QString& folder,
                        const JointObserver& observer, const std::stop_token& stop);

} // namespace layerbench
