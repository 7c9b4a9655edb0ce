#include "app/window/pages/results_page.h"

#include "app/charts/kinds/chart_kinds.h"
#include "app/models/tables/case_grid.h"
#include "app/models/tables/result_list.h"
#include "app/window/widgets/actions.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QSettings>

namespace layerbench {

namespace {

/// A button that is down while the action is checked.
QPushButton* switchFor(QAction* action, const QString& title)
{
    auto* button = new QPushButton(title);
    button->setObjectName(action->objectName() + "Button");
    button->setToolTip(action->toolTip());
    button->setCheckable(true);
    button->setChecked(action->isChecked());
    QObject::connect(button, &QPushButton::toggled, action, &QAction::setChecked);
    QObject::connect(action, &QAction::toggled, button, &QPushButton::setChecked);
    return button;
}

} // namespace

struct ResultsPage::Content
{
    std::shared_ptr<const Shown> shown;
    Headline headline;
    ChartData chart;
    SortedTable cases;
    SortedTable list;
};

ResultsPage::ResultsPage(const ShownResults& shown, const Actions& actions, QWidget* parent)
    : QWidget(parent), m_shown(shown), m_actions(actions)
{
    columnOf(this, {m_headline, m_controls, {m_columns, 1}}, QMargins(0, 6, 0, 0));
    m_rows->addWidget(m_chart);
    m_rows->addWidget(makeTableArea());
    m_columns->addWidget(m_rows);
    m_columns->addWidget(m_details);
    m_columns->setChildrenCollapsible(false);
    resetLayout();
    m_rows->restoreState(QSettings().value("layout/rows").toByteArray());
    m_columns->restoreState(QSettings().value("layout/details").toByteArray());

    connect(&m_shown, &ShownResults::reportReplaced, this, &ResultsPage::adaptToReport);
    connect(&m_shown, &ShownResults::changed, this, &ResultsPage::refresh);
    connect(m_controls, &ChartControls::changed, this, &ResultsPage::refresh);
    connect(m_chart, &ChartView::laidOut, m_controls, &ChartControls::showScale);
    connect(m_chart, &ChartView::resultClicked, this, &ResultsPage::select);
    connect(m_chart, &ChartView::resultActivated, this, &ResultsPage::activate);
    connectTable(m_cases, m_list);
    connectTable(m_list, m_cases);
    connectActions();
    adaptToReport();
    refresh();
}

QWidget* ResultsPage::makeTableArea()
{
    m_tables->addWidget(m_cases);
    m_tables->addWidget(m_list);
    // With nothing selected, the details are those of the run, its warnings first.
    connect(m_warnings, &QLabel::linkActivated, this, [this] {
        select(std::nullopt);
        m_actions.showDetails->setChecked(true);
    });
    auto* more = new QPushButton(tr("&Measure More"));
    more->setMenu(new QMenu(more));
    more->menu()->addActions({m_actions.measureUndecided, m_actions.measureSelected});
    for (const QAction* action : more->menu()->actions()) {
        connect(action, &QAction::enabledChanged, more,
                [more] { more->setEnabled(std::ranges::any_of(more->menu()->actions(), &QAction::isEnabled)); });
    }
    QBoxLayout* buttons = rowOf(nullptr, {switchFor(m_actions.showEachResult, tr("Row per Result")),
                                          switchFor(m_actions.showDetails, tr("Details")), m_warnings, more});
    buttons->insertStretch(2);
    buttons->setSpacing(6);
    auto* area = new QWidget;
    columnOf(area, {buttons, {m_tables, 1}}, QMargins())->setSpacing(3);
    return area;
}

void ResultsPage::connectTable(LinkedTable* table, LinkedTable* other)
{
    table->shareHoverWith(*m_chart);
    table->setContextMenuPolicy(Qt::ActionsContextMenu);
    table->addActions({m_actions.showDetails, m_actions.showCase, m_actions.showAll, m_actions.measureSelected,
                       m_actions.raceSelected, m_actions.copyCommand});
    connect(table, &LinkedTable::selectionEdited, this, [this, table, other] {
        if (m_isSelecting)
            return;
        const QScopedValueRollback guard(m_isSelecting, true);
        m_leadingTable = table;
        m_selected = table->currentResult();
        other->selectResult(m_selected);
        showSelection();
    });
    connect(table, &QTreeView::activated, this, [this, table](const QModelIndex& cell) {
        if (const std::optional<std::size_t> result = table->table().resultAt(cell))
            activate(*result);
    });
}

void ResultsPage::connectActions()
{
    connect(m_actions.showCase, &QAction::triggered, this, [this] {
        if (const std::optional<std::size_t> result = m_leadingTable->currentResult();
            result && !m_shown.filter().onlyWorkload)
            activate(*result);
    });
    connect(m_actions.copyCommand, &QAction::triggered, this,
            [this] { QApplication::clipboard()->setText(m_details->command()); });
    const auto follow = [this] {
        m_tables->setCurrentIndex(m_actions.showEachResult->isChecked() ? 1 : 0);
        m_details->setVisible(m_actions.showDetails->isChecked());
    };
    connect(m_actions.showEachResult, &QAction::toggled, this, follow);
    connect(m_actions.showDetails, &QAction::toggled, this, follow);
    follow();
}

ChartOptions ResultsPage::options() const
{
    ChartOptions chosen = m_controls->options();
    // Of a line along a sweep, one case is only a point. Whoever picks it out wants its samples.
    if (chosen.kind == lineChart.name && m_shown.filter().onlyWorkload && chosen.against != fields::threads)
        chosen.kind = swarmChart.name;
    return chosen;
}

std::vector<std::size_t> ResultsPage::selectedResults(std::size_t most) const
{
    return isUpToDate() ? m_leadingTable->selectedResults(most) : std::vector<std::size_t>();
}

void ResultsPage::explain(std::size_t result)
{
    if (isUpToDate())
        select(result);
    else
        m_awaited = result;
    m_actions.showDetails->setChecked(true);
    m_tables->currentWidget()->setFocus();
}

void ResultsPage::saveLayout() const
{
    QSettings settings;
    settings.setValue("layout/rows", m_rows->saveState());
    settings.setValue("layout/details", m_columns->saveState());
}

void ResultsPage::resetLayout()
{
    // Far more than there is, so that they count as shares.
    m_rows->setSizes({5500, 4500});
    m_columns->setSizes({5400, 4600});
}

void ResultsPage::adaptToReport()
{
    m_job.cancel();
    m_awaited.reset();
    m_controls->setReport(*m_shown.latestReport());
    m_chart->resetZoom();
}

void ResultsPage::showEvent(QShowEvent* /*event*/)
{
    if (m_inView != m_shown.current())
        refresh();
}

void ResultsPage::refresh()
{
    // The page in front should not wait for a hidden one.
    if (!isVisible() && m_shown.current()->weight() > mostResultsAtOnce)
        return;
    const auto make = [shown = m_shown.current(), chosen = options(), caseOrder = m_cases->table().sorting(),
                       listOrder = m_list->table().sorting()] {
        const ResultRows& rows = shown->ranked->rows;
        return Content{shown,
                       headlineOf(rows, shown->results),
                       makeChartData(rows, shown->results, chosen),
                       {std::make_shared<CaseGrid>(shown), caseOrder},
                       {std::make_shared<ResultList>(shown), listOrder}};
    };
    m_job.run(m_shown.current()->weight(), make,
              [this](const std::shared_ptr<const Content>& content) { present(content); });
}

void ResultsPage::present(const std::shared_ptr<const Content>& content)
{
    const std::shared_ptr<const Shown> before = std::exchange(m_inView, content->shown);
    const RankedReport& ranked = *m_inView->ranked;
    const bool isNew = before->ranked->edition != ranked.edition;
    const bool hasNewColumns = isNew || m_list->model()->columnCount() != std::ssize(ranked.columns);
    const bool hasSameRows = !hasNewColumns && before->results == m_inView->results;
    const bool isEmpty = ranked.report.results.empty();
    if (isNew)
        m_selected = isUpToDate() ? std::exchange(m_awaited, std::nullopt) : std::nullopt;

    m_headline->present(content->headline);
    std::vector<std::string> warnings(ranked.warnings.size());
    std::ranges::transform(ranked.warnings, warnings.begin(), reasonText);
    m_warnings->present(warnings);
    m_chart->setPlaceholder(isEmpty ? tr("Tick layers on the left and press Run, or open saved reports.")
                                    : tr("No result matches the filter."));
    m_chart->setData({content, &content->chart});

    const QScopedValueRollback guard(m_isSelecting, true);
    m_cases->table().show({content, &content->cases}, hasSameRows);
    m_list->table().show({content, &content->list}, hasSameRows);
    for (LinkedTable* table : std::array<LinkedTable*, 2>{m_cases, m_list}) {
        table->setPlaceholder(isEmpty ? tr("A run gives a row here for each case.")
                                      : tr("No result matches the filter."));
        if (!hasSameRows)
            table->selectResult(m_selected);
    }
    if (!hasSameRows)
        m_cases->fitToWidth();
    if (hasNewColumns)
        m_list->adaptTo(ranked.columns);
    else if (m_list->isVisible())
        m_list->widenColumns();
    showSelection();
}

void ResultsPage::select(std::optional<std::size_t> result)
{
    const QScopedValueRollback guard(m_isSelecting, true);
    m_selected = result;
    m_cases->selectResult(result);
    m_list->selectResult(result);
    showSelection();
}

void ResultsPage::showSelection()
{
    const std::optional<std::size_t> result = m_leadingTable->currentResult();
    m_chart->setSelectedResult(result);
    m_details->present(*m_inView->ranked, result);
    emit selectionChanged();
}

void ResultsPage::activate(std::size_t result)
{
    if (!isUpToDate())
        return;
    select(result);
    emit resultActivated(result);
}

} // namespace layerbench
