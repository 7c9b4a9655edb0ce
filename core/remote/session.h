/// One stay at a site. The run is planned here, for what the site offers, and carried out there, on its clock.
#pragma once

#include "core/remote/messages.h"

namespace layerbench {

/// Its members are called in the site's thread, and the run there waits for them.
struct SiteObserver
{
    std::function<void(const Progress&)> progressed = [](const Progress&) {};
    /// These two may throw InputError, which ends the run.
    std::function<void(const Report&)> planned = [](const Report&) {};
    std::function<void(const Report&, std::span<const std::size_t> changed)> changed = [](const auto&, auto) {};
};

struct SiteJob
{
    Site site;
    Order order;
    /// Gets the site's workers, with the order's files and models. Throws InputError. Without it, nothing is run.
    std::function<Report(const Workers&)> plan;
};

/// For the selection's files and backends, and for the backends of a run that is to go on, which may be empty.
Order orderFor(const Site& site, const Selection& selection, const Report& continued, const WorkerLimits& limits,
               const QString& language);

struct SiteOutcome
{
    std::optional<Workers> workers;
    std::optional<Report> report;       ///< with all rounds that were finished, however it ended
    std::optional<std::string> failure; ///< begins with the host's name. A stop is none
    bool isBadInput = false;            ///< the failure is one of planning
};

/// `folder` holds the agent and the workers. Returns when nothing of it runs here.
SiteOutcome visitSite(const SiteJob& job, const QString& folder, const SiteObserver& observer,
                      const std::stop_token& stop);

/// Of several sites at once: as far on as the slowest.
Progress jointProgress(const std::map<std::string, Progress>& byHost);

} // namespace layerbench
