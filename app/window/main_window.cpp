#include "app/window/main_window.h"

#include "app/models/preferences.h"
#include "app/window/dialogs/file_dialogs.h"
#include "app/window/dialogs/gpu_check_dialog.h"
#include "app/window/dialogs/preferences_dialog.h"
#include "app/window/pages/chart_controls.h"
#include "app/window/pages/results_page.h"
#include "app/window/pages/sources_panel.h"
#include "app/window/widgets/language_menu.h"
#include "app/window/widgets/widgets.h"
#include "core/planning/plan.h"
#include "core/planning/workloads/memory_estimate.h"
#include "core/run/continuation.h"

#include <QCloseEvent>
#include <QComboBox>
#include <QMimeData>
#include <QProcess>
#include <QScreen>
#include <QSettings>

namespace layerbench {
namespace {

QStringList droppedFiles(const QDropEvent& event)
{
    QStringList paths;
    for (const QUrl& url : event.mimeData()->urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    return paths;
}

} // namespace

MainWindow::MainWindow(const QString& workerFolder)
    : m_search(workerFolder),
      m_sites(workerFolder),
      m_actions(*this, m_siteButton),
      m_files(m_workspace, m_runner, m_actions, *this),
      m_runs({m_workspace, m_search, m_sites, m_runner, m_views->coveragePage().runner(), m_files, m_actions,
              *m_selection, *this}),
      m_notices(m_workspace, m_files, m_actions, this)
{
    setAcceptDrops(true);
    layOut();
    connectActions();
    connectSelection();
    connectState();
    connectSites();
    refreshPlan();
    refreshState();
}

MainWindow::~MainWindow()
{
    m_views->resultsPage().disconnect(this);
    delete m_sides; // before the workspace that they show
}

void MainWindow::layOut()
{
    m_sidePanel->setObjectName("sidePanel");
    m_sidePanel->setDocumentMode(true);
    m_sidePanel->addTab(m_selection, tr("Measure"));
    m_sidePanel->addTab(new SourcesPanel(m_workspace, m_actions), {});
    m_sides->setContentsMargins(0, 2, 8, 2);
    m_sides->addWidget(m_sidePanel);
    m_sides->addWidget(m_views);
    m_sides->setStretchFactor(1, 1);
    m_sides->setChildrenCollapsible(false);
    auto* content = new QWidget;
    columnOf(content, {&m_notices, {m_sides, 1}}, QMargins())->setSpacing(0);
    setCentralWidget(content);
    setStatusBar(m_status);

    const QSettings settings;
    if (!restoreGeometry(settings.value("layout/geometry").toByteArray()))
        resize(QSize(1440, 900).boundedTo(screen()->availableSize() - QSize(0, 30)));
    if (!m_sides->restoreState(settings.value("layout/sides").toByteArray()))
        m_sides->setSizes({1, width()});
}

void MainWindow::resetLayout()
{
    m_actions.showSidePanel->setChecked(true);
    m_actions.showEachResult->setChecked(false);
    m_actions.showDetails->setChecked(false);
    m_sides->setSizes({1, width()});
    m_views->resultsPage().resetLayout();
}

void MainWindow::connectActions()
{
    const auto on = [this](QAction* action, auto act) { connect(action, &QAction::triggered, this, act); };
    on(m_actions.exportView, [this] { m_files.exportView(m_views->view()); });
    on(m_actions.preferences, [this] {
        if (PreferencesDialog(this).exec() == QDialog::Accepted)
            m_search.start();
        refreshPlan();
    });
    on(m_actions.quit, [this] { close(); });
    on(m_actions.measureSelected, [this] { m_runs.measureMore(m_views->resultsPage().selectedResults()); });
    on(m_actions.raceSelected, [this] { m_runs.raceAsVariants(m_views->resultsPage().selectedResults()); });
    on(m_actions.addCase, [this] { shownLayers().addCase(); });
    on(m_actions.addFunction, [this] { shownLayers().addFunction(); });
    on(m_actions.findBackends, [this] {
        m_search.start();
        m_sites.askAgain();
    });
    on(m_actions.checkGpu, [this] { checkGpuFrom(this, m_search.workers().value().folder); });
    on(m_actions.resetLayout, [this] { resetLayout(); });
    connect(m_actions.language, &LanguageMenu::restartRequested, this, &MainWindow::restart);
    connect(m_actions.showSidePanel, &QAction::toggled, m_sidePanel, &QWidget::setVisible);
}

void MainWindow::restart()
{
    if (!close())
        return;
    QStringList files; // only now, since the user may have saved on closing
    for (const auto& document : m_workspace.documents())
        files << document->files();
    QSettings().sync();
    QProcess::startDetached(QCoreApplication::applicationFilePath(), files);
}

void MainWindow::connectSelection()
{
    const auto openSuite = [this](const QString& path) { shownLayers().openSuite(path); };
    connect(&m_files, &FileCommands::suiteFound, this, openSuite);
    connect(m_actions.openSuite, &QAction::triggered, this, [this, openSuite] { openSuite(askForSuite(this)); });
    connect(m_actions.saveSuite, &QAction::triggered, this, [this] {
        attempt(this, [this] {
            if (const QString path = m_files.saveAsSuite(m_selection->workloads()); !path.isEmpty())
                m_selection->layers().offerSuite(path);
        });
    });
    connect(&m_files, &FileCommands::modelsFound, this,
            [this](const QStringList& paths) { shownLayers().addModels(paths); });
    connect(m_actions.addModel, &QAction::triggered, this, [this] { shownLayers().addModels(askForModels(this)); });
    connect(&m_views->profilePanel(), &ProfilePanel::traceRequested, &m_files, &FileCommands::exportTrace);
    connect(&m_views->profilePanel(), &ProfilePanel::raceRequested, this,
            [this](const QString& text, const Result& like) {
                if (m_runs.raceOnAllBackends(text, like))
                    m_actions.showResults->trigger();
            });
    connect(&m_views->breakdownPage(), &BreakdownPage::caseChosen, this, [this](const QString& text) {
        attempt(this, [&] { shownLayers().addOwnCase(parseSweep(text.toStdString())); });
    });
}

LayerPicker& MainWindow::shownLayers()
{
    m_actions.showSidePanel->setChecked(true);
    m_sidePanel->setCurrentWidget(m_selection);
    return m_selection->layers();
}

void MainWindow::connectState()
{
    CoveragePage* coverage = &m_views->coveragePage();
    connect(coverage, &CoveragePage::checkRequested, &m_runs, &RunCommands::checkCoverage);
    connect(&coverage->runner(), &Runner::started, this, &MainWindow::refreshActions);
    connect(&coverage->runner(), &Runner::finished, this, &MainWindow::refreshActions);
    connect(&m_runs, &RunCommands::sweepStarting, this, [this] {
        m_views->resultsPage().controls().expectLines();
        m_actions.showResults->trigger();
    });
    connect(&m_runner, &Runner::started, this, [this, coverage] {
        if (m_views->currentWidget() == coverage)
            m_actions.showResults->trigger();
    });
    m_planTimer.setSingleShot(true); // one click can tick many boxes
    connect(&m_planTimer, &QTimer::timeout, this, &MainWindow::refreshPlan);
    connect(m_selection, &SelectionPanel::changed, &m_planTimer, qOverload<>(&QTimer::start));
    connect(m_actions.effort, &QComboBox::currentIndexChanged, this, &MainWindow::refreshPlan);
    connect(&m_runner, &Runner::started, this, &MainWindow::refreshActions);
    connect(&m_runner, &Runner::progressed, m_status, &RunStatus::showProgress);
    connect(&m_workspace, &Workspace::changed, this, &MainWindow::refreshState);
    connect(&m_views->resultsPage(), &ResultsPage::selectionChanged, this, &MainWindow::refreshActions);
    connect(&m_notices, &Notices::explanationRequested, this, [this](std::size_t result) {
        m_actions.showResults->trigger();
        m_actions.showAll->trigger();
        m_views->resultsPage().explain(result);
    });
    connect(&m_files, &FileCommands::opened, this, [this] { m_sidePanel->setCurrentIndex(1); });
    connect(&m_files, &FileCommands::told, this,
            [this](const QString& text, bool isDone) { m_status->showMessage(text, isDone ? 5000 : 0); });
}

void MainWindow::connectSites()
{
    const auto offerBackends = [this] {
        if (m_search.workers())
            m_selection->setWorkers(m_sites.jointOffer(*m_search.workers()));
    };
    connect(&m_search, &WorkerSearch::found, this, offerBackends);
    connect(&m_sites, &SiteList::changed, this, offerBackends);
    connect(&m_sites, &SiteList::stateChanged, &m_planTimer, qOverload<>(&QTimer::start));
    connect(&m_runs.onSites(), &SiteCommands::told, this,
            [this](const QString& text) { m_status->showMessage(text, 15'000); });
    connect(&m_runs.onSites(), &SiteCommands::comparable, m_views, &ReportViews::compareWith);
}

void MainWindow::refreshPlan()
{
    m_hasPlan = false;
    m_status->showPlan(tr("Looking for backends…"));
    try {
        if (m_search.workers()) {
            // Only a machine itself knows how much memory it has free.
            const Report plan = m_sites.isOnlyHere()
                                    ? withRefusals(m_runs.plan(), Preferences::load().limits().memoryBytes)
                                    : m_runs.plan();
            const QString summary = QString::fromStdString(planSummary(plan));
            const std::size_t machines = m_sites.ticked().size();
            m_status->showPlan(machines == 1 ? summary : tr("%1, on each of %2 machines").arg(summary).arg(machines));
            m_hasPlan = true;
        }
    } catch (const InputError& missing) {
        m_status->showPlan(QString::fromUtf8(missing.what()));
    }
    for (const SiteList::Entry& entry : m_sites.entries()) {
        if (!entry.state.isEmpty())
            m_status->showPlan(entry.state);
    }
    refreshActions();
}

void MainWindow::refreshActions()
{
    // A check would disturb a run's times, so the two exclude each other.
    CoveragePage& coverage = m_views->coveragePage();
    const bool isBusy = m_runner.isRunning() || coverage.runner().isRunning();
    const bool canStart = m_search.workers() && !isBusy;
    coverage.setObstacle(!m_search.workers()    ? tr("Looking for backends…")
                         : m_runner.isRunning() ? tr("A check has to wait for the run, whose times it would disturb.")
                                                : QString());
    const Document* current = m_workspace.current();
    constexpr std::size_t enoughToJudgeBy = 2000;
    const std::vector<std::size_t> selected = m_views->resultsPage().selectedResults(enoughToJudgeBy);
    m_actions.run->setEnabled(canStart && m_hasPlan);
    m_actions.exportArtifacts->setEnabled(canStart && m_hasPlan && m_sites.isOnlyHere());
    m_siteButton->setEnabled(!isBusy);
    m_actions.findBackends->setEnabled(canStart);
    m_actions.checkGpu->setEnabled(canStart);
    m_actions.stop->setEnabled(isBusy);
    m_actions.resume->setEnabled(canStart && current && current->report().isUnfinished());
    m_actions.retry->setEnabled(canStart && current && canRetry(current->report()));
    m_actions.measureUndecided->setEnabled(canStart && !m_runs.undecided().empty());
    m_actions.measureSelected->setEnabled(canStart && !m_runs.extendable(selected).empty());
    m_actions.raceSelected->setEnabled(canStart && m_runs.casesAmong(selected).size() > 1);
    m_views->profilePanel().setCanRace(canStart);
    m_actions.showCase->setEnabled(!selected.empty());
    for (QAction* action : {m_actions.save, m_actions.saveAs, m_actions.close})
        action->setEnabled(current != nullptr);
    for (QAction* action : {m_actions.exportView, m_actions.copyCommand, m_actions.showAll})
        action->setEnabled(!report().results.empty());
}

void MainWindow::refreshState()
{
    const Document* current = m_workspace.current();
    setWindowTitle(current ? QString::fromStdString(current->name()).replace("[*]", "[*][*]") + "[*] – LayerBench"
                           : "LayerBench[*]");
    setWindowModified(current && current->hasUnsavedResults());
    m_sidePanel->setTabText(1, current ? tr("Reports (%1)").arg(m_workspace.rowCount()) : tr("Reports"));
    if (!m_workspace.running())
        m_status->showOutcome(*m_workspace.ranked());
    refreshActions();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_files.prepareToQuit());
    if (!event->isAccepted())
        return;
    QSettings settings;
    settings.setValue("layout/geometry", saveGeometry());
    settings.setValue("layout/sides", m_sides->saveState());
    m_views->resultsPage().saveLayout();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!droppedFiles(*event).empty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    event->acceptProposedAction();
    open(droppedFiles(*event));
}

} // namespace layerbench
