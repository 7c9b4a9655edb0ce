#include "app/window/main_window.h"

#include "app/charts/chart_view.h"
#include "app/window/help.h"
#include "app/window/layer_picker.h"
#include "app/window/notice.h"
#include "app/window/preferences_dialog.h"
#include "app/window/results_page.h"
#include "app/window/run_status.h"
#include "app/window/selection_panel.h"
#include "core/run/continuation.h"
#include "core/run/plan.h"

#include <QCloseEvent>
#include <QComboBox>
#include <QFileInfo>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QVBoxLayout>

namespace layerbench {
namespace {

/// Empty unless it is exactly one file.
QString droppedFile(const QDropEvent& event)
{
    const QList<QUrl> urls = event.mimeData()->urls();
    return urls.size() == 1 ? urls.front().toLocalFile() : QString();
}

} // namespace

MainWindow::MainWindow(const QString& workerFolder, const QStringList& outsideWorkers)
    : m_runner(workerFolder, outsideWorkers),
      m_actions(*this),
      m_sides(new QSplitter),
      m_selection(new SelectionPanel),
      m_results(new ResultsPage(m_document.model(), m_actions)),
      m_notice(new Notice),
      m_status(new RunStatus),
      m_files(m_document, m_runner, m_actions, *this),
      m_runs({m_document, m_runner, m_files, m_actions, *m_selection, *m_notice, *this})
{
    setAcceptDrops(true);
    layOut();
    connectActions();
    connectState();
    refreshPlan();
    m_runs.offerAbandonedRun();
}

MainWindow::~MainWindow()
{
    m_results->disconnect(this);
    delete m_results; // before the document that it shows
}

void MainWindow::layOut()
{
    m_sides->addWidget(m_selection);
    m_sides->addWidget(m_results);
    m_sides->setStretchFactor(1, 1);
    m_sides->setChildrenCollapsible(false);
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_notice);
    column->addWidget(m_sides, 1);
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
    m_actions.showSelectionPanel->setChecked(true);
    m_sides->setSizes({1, width()});
    m_results->resetLayout();
}

void MainWindow::connectActions()
{
    const auto on = [this](QAction* action, auto act) { connect(action, &QAction::triggered, this, act); };
    // A copy, since a run goes on changing the chart behind the file dialog.
    on(m_actions.exportChart, [this] { m_files.exportChart(ChartData(m_results->chart().data())); });
    on(m_actions.preferences, [this] {
        PreferencesDialog(this).exec();
        refreshPlan();
    });
    on(m_actions.quit, [this] { close(); });
    on(m_actions.measureSelected, [this] { m_runs.measureMore(m_results->selectedResults()); });
    on(m_actions.addCase, [this] { m_selection->layers().addCase(); });
    on(m_actions.resetLayout, [this] { resetLayout(); });
    on(m_actions.explainMethod, [this] { explainMethod(this); });
    on(m_actions.about, [this] { showAbout(this); });
    connect(m_actions.showSelectionPanel, &QAction::toggled, m_selection, &QWidget::setVisible);
}

void MainWindow::connectState()
{
    m_planTimer.setSingleShot(true); // one click can tick many boxes
    connect(&m_planTimer, &QTimer::timeout, this, &MainWindow::refreshPlan);
    connect(m_selection, &SelectionPanel::changed, &m_planTimer, qOverload<>(&QTimer::start));
    connect(m_actions.effort, &QComboBox::currentIndexChanged, this, &MainWindow::refreshPlan);
    connect(&m_runner, &Runner::workersFound, this, [this] { m_selection->setWorkers(*m_runner.workers()); });
    connect(&m_runner, &Runner::started, this, &MainWindow::refreshState);
    connect(&m_runner, &Runner::progressed, m_status, &RunStatus::showProgress);
    connect(&m_document, &Document::changed, this, &MainWindow::refreshState);
    connect(m_results, &ResultsPage::selectionChanged, this, &MainWindow::refreshState);
    connect(&m_files, &FileCommands::succeeded, this,
            [this](const QString& text) { m_status->showMessage(text, 5000); });
}

void MainWindow::refreshPlan()
{
    m_hasPlan = false;
    m_status->showPlan(tr("Looking for backends…"));
    try {
        if (m_runner.workers()) {
            m_status->showPlan(QString::fromStdString(planSummary(m_runs.plan())));
            m_hasPlan = true;
        }
    } catch (const InputError& missing) {
        m_status->showPlan(QString::fromUtf8(missing.what()));
    }
    refreshState();
}

void MainWindow::refreshState()
{
    const bool isRunning = m_runner.isRunning();
    const bool canStart = m_runner.workers() && !isRunning;
    const bool hasResults = !report().results.empty();
    const std::vector<std::size_t> selected = m_results->selectedResults();
    const auto isTimed = [this](std::size_t index) { return report().results[index].isTimed(); };
    m_actions.run->setEnabled(canStart && m_hasPlan);
    m_actions.stop->setEnabled(isRunning);
    m_actions.resume->setEnabled(canStart && report().isUnfinished());
    m_actions.measureUndecided->setEnabled(canStart && !undecidedResults(report()).empty());
    m_actions.measureSelected->setEnabled(canStart && std::ranges::any_of(selected, isTimed));
    m_actions.showCase->setEnabled(!selected.empty());
    m_actions.exportChart->setEnabled(m_results->chart().data().hasValues());
    for (QAction* action : {m_actions.save, m_actions.saveAs, m_actions.copyCommand, m_actions.showAll})
        action->setEnabled(hasResults);

    const QString name = m_document.path().isEmpty() ? tr("Unsaved run") : QFileInfo(m_document.path()).fileName();
    setWindowTitle(hasResults ? name + "[*] – LayerBench" : "LayerBench[*]");
    setWindowModified(m_document.hasUnsavedResults());
    if (!isRunning)
        m_status->showOutcome(report());
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_files.mayReplaceReport());
    if (!event->isAccepted())
        return;
    m_document.dropJournal();
    QSettings settings;
    settings.setValue("layout/geometry", saveGeometry());
    settings.setValue("layout/sides", m_sides->saveState());
    m_results->saveLayout();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!droppedFile(*event).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    event->acceptProposedAction();
    // Later, since the program that the file comes from waits for this event, and opening may ask a question.
    QTimer::singleShot(0, this, [this, path = droppedFile(*event)] { open(path); });
}

} // namespace layerbench
