#include "app/window/commands/run_commands.h"

#include "app/models/preferences.h"
#include "app/window/dialogs/file_dialogs.h"
#include "app/window/selection/layer_picker.h"
#include "app/window/selection/selection_panel.h"
#include "app/window/widgets/actions.h"
#include "app/window/widgets/widgets.h"
#include "core/artifacts/artifact_writer.h"
#include "core/artifacts/input_files.h"
#include "core/host/topology.h"
#include "core/planning/plan.h"
#include "core/planning/workloads/variants.h"
#include "core/planning/workloads/workloads.h"
#include "core/run/continuation.h"
#include "core/workers/backend_table.h"

#include <QComboBox>
#include <QTimer>

#include <set>

namespace layerbench {

RunCommands::RunCommands(const Parts& parts)
    : m_parts(parts), m_onSites(parts.workspace, parts.sites, parts.runner, parts.window)
{
    Runner* runner = &parts.runner;
    parts.files.setRunInputs([this] { return inputs(); });
    connect(parts.actions.run, &QAction::triggered, this, &RunCommands::run);
    connect(parts.actions.exportArtifacts, &QAction::triggered, this, &RunCommands::exportArtifacts);
    connect(parts.actions.stop, &QAction::triggered, runner, &Runner::stop);
    connect(parts.actions.resume, &QAction::triggered, this,
            [this] { continueRun(*m_parts.workspace.current(), planResumption); });
    connect(parts.actions.retry, &QAction::triggered, this, &RunCommands::retry);
    connect(parts.actions.measureUndecided, &QAction::triggered, this, [this] { measureMore(undecided()); });
    connect(runner, &Runner::started, this, [this] { m_parts.search.setPaused(true); });
    connect(runner, &Runner::reportChanged, &parts.workspace, &Workspace::updateRun);
    connect(runner, &Runner::finished, this, &RunCommands::finish);
    connect(runner, &Runner::finished, this, [this] { m_parts.search.setPaused(false); });
    // The search for Python would take the cores from a report that is being read, ranked or drawn.
    auto* resumption = new QTimer(this);
    connect(resumption, &QTimer::timeout, this, [this, resumption] {
        if (!LatestJob::areAllDone())
            return;
        resumption->stop();
        m_parts.search.setPaused(m_parts.runner.isRunning());
    });
    connect(&parts.files, &FileCommands::told, this, [this, resumption](const QString&, bool isDone) {
        isDone ? resumption->start(50) : resumption->stop();
        if (!isDone)
            m_parts.search.setPaused(true);
    });
    connect(runner, &Runner::failed, this, [this](const QString& message) { showError(&m_parts.window, message); });
    connect(parts.actions.stop, &QAction::triggered, &parts.coverageRunner, &Runner::stop);
}

Report RunCommands::plan() const
{
    return planOf(m_parts.selection.selection());
}

Selection RunCommands::withSettings(Selection selection) const
{
    selection.effort = static_cast<Effort>(m_parts.actions.effort->currentIndex());
    if (const QString cpus = Preferences::load().cpus; !cpus.isEmpty())
        selection.cpus = parseCpuList(cpus.toStdString());
    return selection;
}

Report RunCommands::planOf(const Selection& selection) const
{
    if (m_parts.sites.isOnlyHere())
        return planRun(withSettings(selection), workers());
    const Workers offer = m_parts.sites.jointOffer(workers());
    Selection own = fittedTo(offer, withSettings(selection));
    own.cpus.clear();
    return planRun(own, offer);
}

void RunCommands::startSelection(const Selection& selection, Report planned)
{
    if (m_parts.sites.isOnlyHere())
        startNew(std::move(planned));
    else
        m_onSites.start(withSettings(selection));
}

Workers RunCommands::workers() const
{
    Workers found = *m_parts.search.workers();
    // An outside worker joins every run unasked, which here is for its checkbox to decide.
    for (BackendInfo& backend : found.backends)
        backend.isOutside = false;
    for (const FileSweep& sweep : m_parts.selection.layers().model().ownFiles()) {
        try {
            found.files.push_back(reopened(sweep.file));
        } catch (const InputError&) { // NOLINT(bugprone-empty-catch): planning says so, if the run needs it
        }
    }
    found.models = m_parts.selection.layers().model().ownModels();
    return found;
}

QStringList RunCommands::inputs() const
{
    const LayerPicker& layers = m_parts.selection.layers();
    QStringList files = layers.files() + Preferences::load().outsideWorkers;
    for (const FileSweep& sweep : layers.model().ownFiles())
        files << sweep.file.allPaths();
    return m_parts.search.workers() ? files + filesOf(*m_parts.search.workers()) : files;
}

void RunCommands::run()
{
    Selection selection;
    Report planned;
    const auto prepare = [&] {
        selection = m_parts.selection.selection();
        planned = planOf(selection);
    };
    if (!attempt(&m_parts.window, prepare) || !m_parts.files.makeRoomForRun())
        return;
    if (selection.hasSweep())
        emit sweepStarting();
    startSelection(selection, std::move(planned));
}

/// It is a run like any other, whose workers also write what they compute.
void RunCommands::exportArtifacts()
{
    const QString folder = askForArtifactFolder(&m_parts.window);
    Report planned;
    std::shared_ptr<ArtifactWriter> writer;
    const auto prepare = [&] {
        planned = plan();
        ArtifactLayout layout = layOutArtifacts(folder, planned, workers().models);
        requireNoInput(layout, m_parts.files.inputs());
        writer = std::make_shared<ArtifactWriter>(std::move(layout), planned);
    };
    if (folder.isEmpty() || !attempt(&m_parts.window, prepare) || !m_parts.files.makeRoomForRun())
        return;
    connect(
        &m_parts.runner, &Runner::finished, this,
        [this, folder] { emit m_parts.files.told(tr("The artifacts are in %1").arg(folder)); },
        Qt::SingleShotConnection);
    startNew(std::move(planned), writer);
}

void RunCommands::checkCoverage()
{
    attempt(&m_parts.window, [this] {
        const Workers found = workers();
        Selection selection = coverageSelection();
        m_parts.selection.addContenders(selection);
        // These cannot be ticked, so the tab says why they are missing.
        for (const BackendInfo& backend : found.backends) {
            if (backend.obstacle && !needsPython(backend.name))
                selection.backends.push_back(backend.name);
        }
        m_parts.coverageRunner.start(planRun(selection, found), found, Preferences::load().limits(), nullptr);
    });
}

bool RunCommands::startBeside(const std::function<Selection()>& choose)
{
    Selection selection;
    Report planned;
    if (!attempt(&m_parts.window, [&] { planned = planOf(selection = choose()); }))
        return false;
    m_parts.workspace.keepLatestRun();
    startSelection(selection, std::move(planned));
    return true;
}

void RunCommands::retry()
{
    const Document& document = *m_parts.workspace.current();
    const auto plan = [report = document.snapshot()](const Workers& found) { return planRetry(*report, found); };
    const std::optional<Site> site = m_onSites.siteFor(document);
    Report planned;
    if (!site && !attempt(&m_parts.window, [&] { planned = plan(workers()); }))
        return;
    m_parts.workspace.keepLatestRun();
    if (site)
        m_onSites.startFrom(document.report(), *site, workers(), plan);
    else
        startNew(std::move(planned));
}

std::vector<const Result*> RunCommands::casesAmong(const std::vector<std::size_t>& results) const
{
    std::vector<const Result*> cases;
    std::set<std::string> titles;
    for (const std::size_t index : results) {
        if (const Result& result = m_parts.workspace.report().results.at(index);
            !result.isImported() && titles.insert(result.caseTitle()).second)
            cases.push_back(&result);
    }
    return cases;
}

void RunCommands::raceAsVariants(const std::vector<std::size_t>& results)
{
    startBeside([&] {
        const std::vector<const Result*> cases = casesAmong(results);
        Selection selection = variantsOf(cases, workers());
        m_parts.selection.addSettings(selection);
        selection.passes = {cases.at(0)->pass};
        selection.optimizers.clear();
        return selection;
    });
}

bool RunCommands::raceOnAllBackends(const QString& caseText, const Result& like)
{
    return startBeside([&] {
        Selection selection{.sweeps = {parseSweep(caseText.toStdString())},
                            .passes = {passOfParts(like.pass)},
                            .dataTypes = {like.contender.dataType},
                            .threads = {like.contender.threads}};
        const Workers offer = m_parts.sites.jointOffer(workers());
        for (const BackendInfo& backend : offer.backends) {
            if (!backend.obstacle && selection.hasWorkFor(backend))
                selection.backends.push_back(backend.name);
        }
        m_parts.selection.layers().addOwnCase(selection.sweeps[0]);
        return selection;
    });
}

std::vector<std::size_t> RunCommands::extendable(const std::vector<std::size_t>& results) const
{
    std::vector<std::size_t> chosen;
    const Document* owner = nullptr;
    std::set<const Document*> tried;
    for (const std::size_t index : results) {
        const Document* document = m_parts.workspace.locate(index).first;
        const Result& result = m_parts.workspace.report().results.at(index);
        if (!document || !result.isTimed() || result.rounds.empty() || result.isImported())
            continue;
        if (!owner && tried.insert(document).second && !document->report().isUnfinished())
            owner = document;
        if (document == owner)
            chosen.push_back(index);
    }
    return chosen;
}

std::vector<std::size_t> RunCommands::undecided() const
{
    Workspace& workspace = m_parts.workspace;
    std::vector<std::size_t> best = undecidedResults(workspace.ranked()->rows.standings);
    std::erase_if(best, [&](std::size_t index) { return workspace.locate(index).first != workspace.current(); });
    return extendable(best);
}

void RunCommands::measureMore(const std::vector<std::size_t>& results)
{
    std::vector<std::size_t> chosen = extendable(results);
    if (chosen.empty())
        return;
    Document& document = *m_parts.workspace.locate(chosen.front()).first;
    for (std::size_t& index : chosen)
        index = m_parts.workspace.locate(index).second;
    continueRun(document, [chosen](Report& report, const Workers& found) { planMoreRounds(report, chosen, found); });
}

void RunCommands::startNew(Report planned, std::shared_ptr<RunHooks> hooks)
{
    Document& document = m_parts.workspace.addRun(std::make_unique<Document>(std::move(planned)));
    document.site = Site();
    start(document, document.report(), std::move(hooks));
}

void RunCommands::continueRun(Document& document, const std::function<void(Report&, const Workers&)>& replan)
{
    const auto plan = [replan, earlier = document.snapshot()](const Workers& found) {
        Report report = *earlier;
        replan(report, found);
        return report;
    };
    Report planned;
    if (const std::optional<Site> site = m_onSites.siteFor(document))
        m_onSites.continueRun(document, *site, workers(), plan);
    else if (attempt(&m_parts.window, [&] { planned = plan(workers()); }))
        start(document, std::move(planned), nullptr);
}

void RunCommands::start(Document& document, Report report, std::shared_ptr<RunHooks> hooks)
{
    m_journal = m_parts.workspace.beginRun(document, std::move(report));
    if (m_journal)
        m_journal->makeEssential();
    m_parts.runner.start(document.report(), workers(), Preferences::load().limits(), m_journal, std::move(hooks));
}

void RunCommands::finish()
{
    const Journal* journal = std::exchange(m_journal, nullptr);
    if (const Report& report = m_parts.workspace.running()->report();
        journal && journal->failure() && report.isUnfinished()) {
        const QString message =
            tr("The run was stopped, since its journal is no longer kept. %1 %2\n\nAll that was measured is still in "
               "this window. Save it where there is room, and then resume the run.")
                .arg(QString::fromStdString(*journal->failure()), QString::fromStdString(journal->account(report)));
        // The others that wait for the run's end come first.
        QTimer::singleShot(0, this, [this, message] { showError(&m_parts.window, message); });
    }
    m_parts.workspace.endRun();
}

} // namespace layerbench
