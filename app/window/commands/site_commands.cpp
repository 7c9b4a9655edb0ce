#include "app/window/commands/site_commands.h"

#include "app/models/preferences.h"
#include "app/startup/languages.h"
#include "app/window/widgets/widgets.h"
#include "core/host/topology.h"
#include "core/planning/plan.h"
#include "core/planning/workloads/workloads.h"

#include <QTimer>

namespace layerbench {
namespace {

/// The settings' programs are paths on this machine.
Site withPreferences(Site site, const Preferences& preferences)
{
    if (site.isHere())
        site.sources = {preferences.interpreters, preferences.outsideWorkers, preferences.runtimeBuilds};
    return site;
}

} // namespace

SiteCommands::SiteCommands(Workspace& workspace, SiteList& sites, Runner& runner, QWidget& window)
    : m_workspace(workspace), m_sites(sites), m_runner(runner), m_window(window)
{
    connect(&runner, &Runner::sitesChanged, this, &SiteCommands::take);
    connect(&runner, &Runner::finished, this, &SiteCommands::finish);
}

void SiteCommands::start(const Selection& selection)
{
    const std::vector<Site> sites = m_sites.ticked();
    const Preferences preferences = Preferences::load();
    std::vector<SiteJob> jobs;
    for (const Site& each : sites) {
        const Site site = withPreferences(each, preferences);
        const auto plan = [selection, isHere = site.isHere()](Workers workers) {
            for (BackendInfo& backend : workers.backends) // whether an outside worker joins is for its checkbox to say
                backend.isOutside = false;
            Selection own = fittedTo(workers, selection);
            if (!isHere)
                own.cpus.clear();
            return planRun(own, workers);
        };
        jobs.push_back({site, orderFor(site, selection, {}, preferences.limits(), windowLanguage()), plan});
    }
    launch(std::move(jobs), m_workspace.addRuns(sites));
}

std::optional<Site> SiteCommands::siteFor(const Document& document) const
{
    const std::vector<Site> ticked = m_sites.ticked();
    Site site = document.site.value_or(ticked.size() == 1 ? ticked[0] : Site());
    for (const SiteList::Entry& entry : m_sites.entries()) { // the user may have changed it since
        if (entry.site.name() == site.name())
            site = entry.site;
    }
    return site.isHere() ? std::nullopt : std::optional(site);
}

SiteJob SiteCommands::jobFor(const Report& basis, const Site& site, const Workers& own, Planner plan) const
{
    // Only the files that this run has used leave the machine.
    Selection used;
    for (const UserFile& file : own.files) {
        if (std::ranges::any_of(basis.results, [&](const Result& each) { return fileOf(each, own) == &file; }))
            used.files.push_back({file});
    }
    std::ranges::copy_if(own.models, std::back_inserter(used.models), [&](const ModelPointer& model) {
        return std::ranges::any_of(basis.results,
                                   [&](const Result& each) { return each.caseText.starts_with(model->layer.name); });
    });
    return {site, orderFor(site, used, basis, Preferences::load().limits(), windowLanguage()), std::move(plan)};
}

void SiteCommands::startFrom(const Report& basis, const Site& site, const Workers& own, Planner plan)
{
    SiteJob job = jobFor(basis, site, own, std::move(plan));
    launch({std::move(job)}, m_workspace.addRuns({site}));
}

void SiteCommands::continueRun(Document& document, const Site& site, const Workers& own, Planner plan)
{
    document.awaitRun();
    launch({jobFor(document.report(), site, own, std::move(plan))}, {&document});
    m_workspace.announceRuns();
}

void SiteCommands::launch(std::vector<SiteJob> jobs, std::vector<Document*> documents)
{
    m_documents = std::move(documents);
    m_planned.clear();
    m_sites.setPaused(true);
    m_runner.start(std::move(jobs), m_sites.folder());
}

void SiteCommands::take(const std::vector<SiteNews>& news)
{
    for (const SiteNews& each : news) {
        Document& document = *m_documents.at(each.job);
        if (each.report && m_planned.insert(each.job).second)
            document.beginRun(*each.report, each.journal);
        else if (each.report)
            document.update(*each.report);
        if (each.failure) {
            m_failures << QString::fromStdString(*each.failure);
            emit told(m_failures.back());
        }
    }
    m_workspace.announceRuns();
}

void SiteCommands::finish()
{
    if (m_documents.empty())
        return;
    std::vector<Document*> timed = std::exchange(m_documents, {});
    std::erase_if(timed,
                  [](const Document* each) { return std::ranges::none_of(each->report().results, &Result::isTimed); });
    if (timed.size() > 1)
        emit comparable(timed.front()->name());
    // So that the offer to resume is about a machine that needs it.
    if (const auto open =
            std::ranges::find_if(timed, [](const Document* each) { return each->report().isUnfinished(); });
        open != timed.end())
        m_workspace.setCurrent(*open);
    m_sites.setPaused(false);
    if (!m_failures.empty()) {
        // The others that wait for the run's end come first.
        QTimer::singleShot(
            0, this, [this, message = std::exchange(m_failures, {}).join("\n\n")] { showError(&m_window, message); });
    }
}

} // namespace layerbench
