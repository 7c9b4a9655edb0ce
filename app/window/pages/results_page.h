/// Chart, verdict, table and details, which share a selection.
#pragma once

#include "app/charts/data/chart_options.h"
#include "app/charts/view/chart_view.h"
#include "app/models/shown_results.h"
#include "app/window/pages/chart_controls.h"
#include "app/window/pages/details_panel.h"
#include "app/window/pages/results_table.h"
#include "app/window/widgets/widgets.h"

#include <QSplitter>
#include <QWidget>

namespace layerbench {

struct Actions;

class ResultsPage : public QWidget
{
    Q_OBJECT

public:
    /// It carries out the actions of the View menu that concern it.
    ResultsPage(const ResultsModel& results, ShownResults& shown, const Actions& actions, QWidget* parent = nullptr);

    ChartView& chart() const { return *m_chart; }
    ChartOptions options() const;
    ChartControls& controls() const { return *m_controls; }
    const ResultsTable& table() const { return *m_table; }

    void selectResult(std::size_t result);

    void saveLayout() const;
    void resetLayout();

signals:
    void selectionChanged();
    /// The user wants to see its case alone, or all cases again.
    void resultActivated(std::size_t result);

private:
    QWidget* makeChartArea(const Actions& actions);
    void connectActions(const Actions& actions);
    void adaptToReport();
    void refresh();
    void refreshWarnings();
    void refreshSelection();
    void activate(std::size_t result);

    const ResultsModel& m_results;
    ShownResults& m_shown;
    ChartControls* m_controls = new ChartControls;
    ChartView* m_chart = new ChartView;
    QLabel* m_verdict = plainLabel();
    QLabel* m_warnings = new QLabel;
    ResultsTable* m_table = new ResultsTable(m_results, m_shown);
    DetailsPanel* m_details = new DetailsPanel;
    QSplitter* m_rows = new QSplitter(Qt::Vertical);
    QSplitter* m_columns = new QSplitter(Qt::Horizontal);
};

} // namespace layerbench
