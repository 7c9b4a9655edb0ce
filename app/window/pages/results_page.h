/// Chart, verdict, table and details, which share a selection.
#pragma once

#include "app/charts/data/chart_options.h"
#include "app/models/shown_results.h"

#include <QWidget>

class QLabel;
class QSplitter;

namespace layerbench {

struct Actions;
class ChartControls;
class ChartView;
class DetailsPanel;
class ResultsTable;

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
    ChartControls* m_controls;
    ChartView* m_chart;
    QLabel* m_verdict;
    QLabel* m_warnings;
    ResultsTable* m_table;
    DetailsPanel* m_details;
    QSplitter* m_rows;
    QSplitter* m_columns;
};

} // namespace layerbench
