/// Headline, chart, tables and details, which share a selection.
#pragma once

#include "app/charts/view/chart_view.h"
#include "app/models/shown_results.h"
#include "app/window/pages/case_grid_view.h"
#include "app/window/pages/chart_controls.h"
#include "app/window/pages/details_panel.h"
#include "app/window/pages/result_list_view.h"
#include "app/window/widgets/headline_view.h"
#include "app/window/widgets/warnings_link.h"

#include <QSplitter>
#include <QStackedWidget>

namespace layerbench {

struct Actions;

class ResultsPage : public QWidget
{
    Q_OBJECT

public:
    /// It carries out the actions of the View menu that concern it.
    ResultsPage(const ShownResults& shown, const Actions& actions, QWidget* parent = nullptr);

    ChartView& chart() const { return *m_chart; }
    ChartOptions options() const;
    ChartControls& controls() const { return *m_controls; }
    /// In the latest report. It stops at about `most`.
    std::vector<std::size_t> selectedResults(std::size_t most = SIZE_MAX) const;
    /// Selects it once it is in view, and opens the details.
    void explain(std::size_t result);

    void saveLayout() const;
    void resetLayout();

signals:
    void selectionChanged();
    /// The user wants to see its case alone, or all cases again.
    void resultActivated(std::size_t result);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Content;

    QWidget* makeTableArea();
    void connectTable(LinkedTable* table, LinkedTable* other);
    void connectActions();
    void adaptToReport();
    void refresh();
    void present(const std::shared_ptr<const Content>& content);
    void select(std::optional<std::size_t> result);
    void showSelection();
    void activate(std::size_t result);
    bool isUpToDate() const { return m_inView->ranked->edition == m_shown.latestReport()->edition; }

    const ShownResults& m_shown;
    const Actions& m_actions;
    std::shared_ptr<const Shown> m_inView = m_shown.current();
    HeadlineView* m_headline = new HeadlineView("verdict", u' ');
    ChartControls* m_controls = new ChartControls;
    ChartView* m_chart = new ChartView;
    WarningsLink* m_warnings = new WarningsLink("warnings");
    CaseGridView* m_cases = new CaseGridView;
    ResultListView* m_list = new ResultListView;
    LinkedTable* m_leadingTable = m_cases; ///< the one whose selection the other follows
    QStackedWidget* m_tables = new QStackedWidget;
    DetailsPanel* m_details = new DetailsPanel;
    QSplitter* m_rows = new QSplitter(Qt::Vertical);
    QSplitter* m_columns = new QSplitter(Qt::Horizontal);
    std::optional<std::size_t> m_selected; ///< it outlasts a filter that hides it
    std::optional<std::size_t> m_awaited;  ///< to select, in a report that is not in view yet
    bool m_isSelecting = false;
    LatestJob m_job;
};

} // namespace layerbench
