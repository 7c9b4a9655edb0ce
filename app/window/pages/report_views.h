/// The right side of the window: the Results, Compare and History tabs under one filter, Coverage and Breakdown.
#pragma once

#include "app/models/shown_results.h"
#include "app/models/workspace.h"
#include "app/window/dialogs/export_dialog.h"
#include "app/window/pages/compare_page.h"
#include "app/window/pages/coverage_page.h"
#include "app/window/pages/filter_bar.h"
#include "app/window/pages/history_page.h"
#include "app/window/pages/time_pages.h"

#include <QTabWidget>

namespace layerbench {

struct Actions;
class ResultsPage;

class ReportViews : public QTabWidget
{
    Q_OBJECT

public:
    ReportViews(const Workspace& workspace, const Actions& actions, QWidget* parent = nullptr);
    ~ReportViews() override;

    ResultsPage& resultsPage() const { return *m_resultsPage; }
    CoveragePage& coveragePage() const { return *m_coveragePage; }
    BreakdownPage& breakdownPage() const { return m_timePages->layers(); }
    ProfilePanel& profilePanel() const { return m_timePages->nodes(); }
    /// Brings the Compare tab to the front, with this source as its baseline.
    void compareWith(const std::string& baseline);
    /// What the tab in front shows.
    ExportedView view() const;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    ShownResults m_shown;
    FilterBar* m_filter = new FilterBar(m_shown);
    ResultsPage* m_resultsPage;
    ComparePage* m_comparePage = new ComparePage(m_shown);
    CoveragePage* m_coveragePage = new CoveragePage;
    TimePages* m_timePages = new TimePages(m_shown);
    HistoryPage* m_historyPage = new HistoryPage(m_shown);
};

} // namespace layerbench
