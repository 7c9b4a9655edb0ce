/// Chart, verdict, table and details of one report, which share a selection and a filter.
#pragma once

#include "app/models/results_model.h"

#include <QWidget>

class QLabel;
class QSplitter;

namespace layerbench {

struct Actions;
class ChartControls;
class ChartView;
class DetailsPanel;
class FilterBar;
class ResultsTable;

class ResultsPage : public QWidget
{
    Q_OBJECT

public:
    /// It carries out the actions of the View menu that concern it.
    ResultsPage(ResultsModel& results, const Actions& actions, QWidget* parent = nullptr);
    ~ResultsPage() override;

    const ChartView& chart() const { return *m_chart; }
    std::vector<std::size_t> selectedResults() const;

    void saveLayout() const;
    void resetLayout();

signals:
    void selectionChanged();

private:
    QWidget* makeChartArea(const Actions& actions);
    void connectActions(const Actions& actions);
    void adaptToReport();
    void refresh();
    void refreshSelection();
    void toggleWorkload(std::size_t result);

    ResultsModel& m_results;
    ShownResults m_shown;
    ChartControls* m_controls;
    FilterBar* m_filter;
    ChartView* m_chart;
    QLabel* m_verdict;
    QLabel* m_warnings;
    ResultsTable* m_table;
    DetailsPanel* m_details;
    QSplitter* m_rows;
    QSplitter* m_columns;
};

} // namespace layerbench
