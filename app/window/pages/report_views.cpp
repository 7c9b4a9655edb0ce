#include "app/window/pages/report_views.h"

#include "app/charts/view/chart_view.h"
#include "app/window/pages/results_page.h"
#include "app/window/widgets/actions.h"

#include <QTabBar>

namespace layerbench {

ReportViews::ReportViews(ResultsModel& results, const Actions& actions, QWidget* parent)
    : QTabWidget(parent),
      m_results(results),
      m_shown(results),
      m_resultsPage(new ResultsPage(results, m_shown, actions))
{
    setObjectName("views");
    setDocumentMode(true);
    addTab(m_resultsPage, tr("Results"));
    addTab(m_comparePage, tr("Compare"));
    addTab(m_coveragePage, tr("Coverage"));
    addTab(m_breakdownPage, tr("Breakdown"));
    setCornerWidget(m_filter);

    connect(m_resultsPage, &ResultsPage::resultActivated, m_filter, &FilterBar::toggleWorkload);
    connect(actions.findResults, &QAction::triggered, m_filter, qOverload<>(&QWidget::setFocus));
    connect(actions.showResults, &QAction::triggered, this, [this] { setCurrentWidget(m_resultsPage); });
    connect(actions.showComparison, &QAction::triggered, this, [this] { setCurrentWidget(m_comparePage); });
    connect(actions.showCoverage, &QAction::triggered, this, [this] { setCurrentWidget(m_coveragePage); });
    connect(actions.showBreakdown, &QAction::triggered, this, [this] { setCurrentWidget(m_breakdownPage); });
    connect(this, &QTabWidget::currentChanged, this,
            [this] { m_filter->setVisible(currentWidget() == m_resultsPage || currentWidget() == m_comparePage); });
    connect(actions.showAll, &QAction::triggered, this, [this] {
        m_filter->clear();
        m_resultsPage->chart().resetZoom();
        m_comparePage->chart().resetZoom();
    });
}

ReportViews::~ReportViews()
{
    // Before the model that they show.
    delete m_breakdownPage;
    delete m_comparePage;
    delete m_resultsPage;
}

ExportSubject ReportViews::subject() const
{
    if (currentWidget() == m_breakdownPage && !m_breakdownPage->shown().empty())
        return {m_results.report(), m_breakdownPage->shown(), BreakdownPage::options(),
                m_breakdownPage->chart().data().hidden};
    const bool compares = currentWidget() == m_comparePage && m_results.report().sources.size() > 1;
    return {m_results.report(), m_shown.results(), compares ? m_comparePage->options() : m_resultsPage->options(),
            (compares ? m_comparePage->chart() : m_resultsPage->chart()).data().hidden};
}

void ReportViews::resizeEvent(QResizeEvent* event)
{
    m_filter->setPreferredSize({width() - tabBar()->sizeHint().width() - 24, tabBar()->sizeHint().height()});
    QTabWidget::resizeEvent(event);
}

} // namespace layerbench
