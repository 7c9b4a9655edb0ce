/// The right side of the window: the Results and Compare tabs under one filter, and the Coverage and Breakdown tabs.
#pragma once

#include "app/export/export.h"
#include "app/models/shown_results.h"

#include <QTabWidget>

namespace layerbench {

struct Actions;
class BreakdownPage;
class ComparePage;
class CoveragePage;
class FilterBar;
class ResultsPage;

class ReportViews : public QTabWidget
{
    Q_OBJECT

public:
    ReportViews(ResultsModel& results, const Actions& actions, QWidget* parent = nullptr);
    ~ReportViews() override;

    ResultsPage& resultsPage() const { return *m_resultsPage; }
    CoveragePage& coveragePage() const { return *m_coveragePage; }
    BreakdownPage& breakdownPage() const { return *m_breakdownPage; }
    /// A copy of what the tab in front shows.
    ExportSubject subject() const;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    ResultsModel& m_results;
    ShownResults m_shown;
    FilterBar* m_filter;
    ResultsPage* m_resultsPage;
    ComparePage* m_comparePage;
    CoveragePage* m_coveragePage;
    BreakdownPage* m_breakdownPage;
};

} // namespace layerbench
