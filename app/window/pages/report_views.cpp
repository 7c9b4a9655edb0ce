#include "app/window/pages/report_views.h"

#include "app/charts/view/chart_view.h"
#include "app/window/pages/results_page.h"
#include "app/window/widgets/actions.h"

#include <QTabBar>

namespace layerbench {

ReportViews::ReportViews(const Workspace& workspace, const Actions& actions, QWidget* parent)
    : QTabWidget(parent), m_resultsPage(new ResultsPage(m_shown, actions))
{
    setObjectName("views");
    setDocumentMode(true);
    addTab(m_resultsPage, tr("Results"));
    addTab(m_comparePage, tr("Compare"));
    addTab(m_coveragePage, tr("Coverage"));
    addTab(m_timePages, tr("Breakdown"));
    addTab(m_historyPage, tr("History"));
    setCornerWidget(m_filter);

    connect(&workspace, &Workspace::reportChanged, this, [this, &workspace] { m_shown.setReport(workspace.ranked()); });
    connect(m_resultsPage, &ResultsPage::resultActivated, m_filter, &FilterBar::toggleWorkload);
    connect(actions.findResults, &QAction::triggered, m_filter, qOverload<>(&QWidget::setFocus));
    connect(actions.showResults, &QAction::triggered, this, [this] { setCurrentWidget(m_resultsPage); });
    connect(actions.showComparison, &QAction::triggered, this, [this] { setCurrentWidget(m_comparePage); });
    connect(actions.showCoverage, &QAction::triggered, this, [this] { setCurrentWidget(m_coveragePage); });
    connect(actions.showBreakdown, &QAction::triggered, this, [this] { setCurrentWidget(m_timePages); });
    connect(actions.showHistory, &QAction::triggered, this, [this] { setCurrentWidget(m_historyPage); });
    connect(this, &QTabWidget::currentChanged, this,
            [this] { m_filter->setVisible(currentWidget() != m_coveragePage && currentWidget() != m_timePages); });
    connect(actions.showAll, &QAction::triggered, this, [this] {
        m_filter->clear();
        m_resultsPage->chart().resetZoom();
        m_comparePage->chart().resetZoom();
        m_historyPage->showAllLines();
        m_historyPage->chart().resetZoom();
    });
}

ReportViews::~ReportViews()
{
    // Before the model that they show.
    delete m_historyPage;
    delete m_timePages;
    delete m_comparePage;
    delete m_resultsPage;
}

void ReportViews::compareWith(const std::string& baseline)
{
    m_comparePage->chooseBaseline(baseline);
    setCurrentWidget(m_comparePage);
}

ExportedView ReportViews::view() const
{
    if (const BreakdownPage& layers = breakdownPage(); layers.isVisible() && !layers.shown()->results.empty())
        return {layers.shown(), layers.options(), layers.chart().hidden()};
    if (const std::optional<ExportedView> history = m_historyPage->view(); history && currentWidget() == m_historyPage)
        return *history;
    if (currentWidget() == m_comparePage && m_shown.current()->report().sources.size() > 1)
        return {m_shown.current(), m_comparePage->options(), m_comparePage->chart().hidden()};
    return {m_shown.current(), m_resultsPage->options(), m_resultsPage->chart().hidden()};
}

void ReportViews::resizeEvent(QResizeEvent* event)
{
    m_filter->setPreferredSize({width() - tabBar()->sizeHint().width() - 24, tabBar()->sizeHint().height()});
    QTabWidget::resizeEvent(event);
}

} // namespace layerbench
