#include "app/window/pages/results_page.h"

#include "app/charts/kinds/chart_kinds.h"
#include "app/charts/layout/drawing.h"
#include "app/models/rich_text.h"
#include "app/window/widgets/actions.h"
#include "core/report/analysis/verdict_text.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QPushButton>
#include <QSettings>

namespace layerbench {

ResultsPage::ResultsPage(const ResultsModel& results, ShownResults& shown, const Actions& actions, QWidget* parent)
    : QWidget(parent), m_results(results), m_shown(shown)
{
    columnOf(this, {m_controls, {m_rows, 1}}, QMargins(0, 5, 0, 0));
    m_rows->addWidget(makeChartArea(actions));
    m_rows->addWidget(m_columns);
    m_columns->addWidget(m_table);
    m_columns->addWidget(m_details);
    m_columns->setStretchFactor(0, 1);
    resetLayout();
    m_rows->restoreState(QSettings().value("layout/rows").toByteArray());
    m_columns->restoreState(QSettings().value("layout/columns").toByteArray());

    connect(&m_results, &QAbstractItemModel::modelReset, this, &ResultsPage::adaptToReport);
    connect(&m_results, &QAbstractItemModel::dataChanged, this, &ResultsPage::refresh);
    connect(m_controls, &ChartControls::changed, this, &ResultsPage::refresh);
    connect(&m_results, &QAbstractItemModel::dataChanged, this, &ResultsPage::refreshWarnings);
    connect(&m_shown, &ShownResults::filterChanged, this, &ResultsPage::refresh);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &ResultsPage::refreshSelection);
    connect(m_table, &QTreeView::activated, this, [this](const QModelIndex& row) { activate(m_shown.resultAt(row)); });
    connect(m_chart, &ChartView::resultClicked, m_table, &ResultsTable::selectResult);
    connect(m_chart, &ChartView::resultActivated, this, &ResultsPage::activate);
    connectActions(actions);
    adaptToReport();
}

QWidget* ResultsPage::makeChartArea(const Actions& actions)
{
    m_verdict->setObjectName("verdict");
    m_verdict->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_warnings->setObjectName("warnings");
    m_warnings->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    // With nothing selected, the details are those of the run, its warnings first.
    connect(m_warnings, &QLabel::linkActivated, m_table, &QAbstractItemView::clearSelection);
    auto* more = new QPushButton(tr("&Measure More"));
    more->setMenu(new QMenu(more));
    more->menu()->addActions({actions.measureUndecided, actions.measureSelected});
    for (const QAction* action : more->menu()->actions()) {
        connect(action, &QAction::enabledChanged, more,
                [more] { more->setEnabled(std::ranges::any_of(more->menu()->actions(), &QAction::isEnabled)); });
    }

    QBoxLayout* verdictRow = rowOf(nullptr, {{m_verdict, 1}, m_warnings, more});
    auto* area = new QWidget;
    columnOf(area, {{m_chart, 1}, verdictRow}, QMargins())->setSpacing(4);
    return area;
}

void ResultsPage::connectActions(const Actions& actions)
{
    connect(actions.showCase, &QAction::triggered, this, [this] {
        if (const std::optional<std::size_t> result = m_table->currentResult();
            result && !m_shown.filter().onlyWorkload)
            activate(*result);
    });
    connect(actions.copyCommand, &QAction::triggered, this,
            [this] { QApplication::clipboard()->setText(m_details->command()); });
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_table->addActions({actions.showCase, actions.showAll, actions.measureSelected, actions.copyCommand});
}

ChartOptions ResultsPage::options() const
{
    ChartOptions chosen = m_controls->options();
    // Of a line along a sweep, one case is only a point. Whoever picks it out wants its samples.
    if (chosen.kind == lineChart.name && m_shown.filter().onlyWorkload && chosen.against != fields::threads)
        chosen.kind = swarmChart.name;
    return chosen;
}

void ResultsPage::selectResult(std::size_t result)
{
    m_table->selectResult(result);
    m_table->setFocus();
}

void ResultsPage::saveLayout() const
{
    QSettings settings;
    settings.setValue("layout/rows", m_rows->saveState());
    settings.setValue("layout/columns", m_columns->saveState());
}

void ResultsPage::resetLayout()
{
    m_rows->setSizes({5600, 4400}); // far more than there is, so that they count as shares
    m_columns->setSizes({width(), m_details->sizeHint().width()});
}

void ResultsPage::adaptToReport()
{
    m_controls->setResults(m_results.rows());
    m_table->adaptToReport();
    m_chart->resetZoom();
    refreshWarnings();
    refresh();
}

void ResultsPage::refresh()
{
    const Report& report = m_results.report();
    const std::vector<std::size_t> shown = m_shown.results();
    m_chart->setPlaceholder(report.results.empty() ? tr("Tick layers on the left and press Run, or open saved reports.")
                                                   : tr("No result matches the filter."));
    m_chart->setData(makeChartData(report, shown, options()));
    m_controls->showScale(m_chart->drawing().scale.logarithmic);
    m_verdict->setText(QString::fromStdString(summarySentence(report.results, shown)));

    m_table->widenColumns();
    refreshSelection();
}

void ResultsPage::refreshWarnings()
{
    const std::vector<Reason>& warnings = m_results.warnings();
    QString explanations;
    for (const Reason& warning : warnings)
        explanations += "<p>" + escaped(reasonText(warning)) + "</p>";
    m_warnings->setText("<a href='#'>" + tr("%n warning(s)", nullptr, static_cast<int>(warnings.size())) + "</a>");
    m_warnings->setToolTip(explanations);
    m_warnings->setVisible(!warnings.empty());
}

void ResultsPage::refreshSelection()
{
    const std::optional<std::size_t> result = m_table->currentResult();
    m_chart->setSelectedResult(result);
    m_details->present(m_results, result);
    emit selectionChanged();
}

void ResultsPage::activate(std::size_t result)
{
    emit resultActivated(result);
    m_table->selectResult(result);
}

} // namespace layerbench
