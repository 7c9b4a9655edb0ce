/// Runs on several sites at once for the window, each with a journal of its own, and gathers their news for showing.
#pragma once

#include "core/remote/session.h"
#include "core/run/journal.h"

namespace layerbench {

struct SiteNews
{
    std::size_t job = 0;
    std::optional<Report> report;
    std::shared_ptr<Journal> journal;   ///< only with its first report, and if there is a place for one
    std::optional<std::string> failure; ///< with its last
};

/// It returns once the window has painted.
using SiteNewsSink = std::function<void(std::vector<SiteNews>, const Progress&)>;

/// Returns when all have ended. While this machine measures too, the sink is called only in that run's pauses.
void runSitesForWindow(const std::vector<SiteJob>& jobs, const QString& folder, const SiteNewsSink& show,
                       const std::stop_token& stop);

/// In the folder of the journals. Null where there is no place for one, which the report then says.
std::shared_ptr<Journal> journalForNewRun(Report& planned);

} // namespace layerbench
