#include "app/cli/commands/run_on_sites.h"

#include "app/cli/terminal/console.h"
#include "app/cli/terminal/progress_line.h"
#include "app/startup/languages.h"
#include "core/host/folders.h"
#include "core/planning/plan.h"
#include "core/run/continuation.h"

namespace layerbench {
namespace {

std::vector<SiteJob> jobsOf(const SiteRun& run)
{
    const QString language = EnglishScope::isOpen() ? QString() : systemLanguage();
    const std::vector<Report> parts = run.resumed ? partsForSites(*run.resumed, run.sites) : std::vector<Report>();
    std::vector<SiteJob> jobs;
    for (std::size_t number = 0; number < run.sites.size(); ++number) {
        const Site& site = run.sites[number];
        if (!run.resumed) {
            jobs.push_back({site, orderFor(site, run.selection, {}, run.limits, language), run.plan});
        } else if (const Report& part = parts[number]; part.isUnfinished()) {
            const auto resume = [part](const Workers& workers) {
                Report report = part;
                planResumption(report, workers);
                return report;
            };
            jobs.push_back({site, orderFor(site, run.selection, part, run.limits, language), resume});
        } else if (part.results.empty()) {
            printWarning(
                translate("Sites", "The run has nothing to resume for %1. Start a new one there.").arg(site.name()));
        }
    }
    return jobs;
}

} // namespace

void requirePlausible(const SiteRun& run)
{
    const auto hasOwnWorkers = [](const Site& site) { return site.sources != WorkerSources(); };
    if (run.resumed || std::ranges::any_of(run.sites, hasOwnWorkers))
        return;
    Selection selection = run.selection;
    selection.devices.clear(); // a machine may have any
    planRun(selection, assumedWorkers());
}

JointOutcome runOnSites(const SiteRun& run, RunFiles& files, const std::stop_token& stop)
{
    ProgressLine line;
    const JointObserver observer{[&](const Report& report) {
                                     line.clear();
                                     return files.startJournal(report);
                                 },
                                 [&](const Progress& progress) { line.show(progress); },
                                 [&](const std::string& failure) {
                                     line.clear();
                                     printError(failure);
                                 }};
    return runJointly(jobsOf(run), run.resumed, programFolder(), observer, stop);
}

} // namespace layerbench
