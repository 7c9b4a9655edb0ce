/// The part of `layerbench run` that measures on other machines.
#pragma once

#include "app/cli/commands/run_files.h"
#include "core/remote/joint_run.h"

namespace layerbench {

struct SiteRun
{
    std::vector<Site> sites;
    Selection selection;
    std::optional<Report> resumed;
    WorkerLimits limits;
    /// Of a new run, for a site's workers.
    std::function<Report(const Workers&)> plan;
};

/// A slip in the selection should not cost a connection, or a wait in a queue. Throws InputError.
void requirePlausible(const SiteRun& run);

/// Shows the progress and each site's failure. Throws InputError for an output that cannot be written.
JointOutcome runOnSites(const SiteRun& run, RunFiles& files, const std::stop_token& stop);

} // namespace layerbench
