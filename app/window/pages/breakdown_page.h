/// Where a model's time goes: a stacked bar for each contender, and a table of the layers.
#pragma once

#include "app/charts/kinds/chart_kinds.h"
#include "app/models/results_model.h"

#include <QWidget>

class QComboBox;

namespace layerbench {

class ChartView;
class ChoiceRow;
class TableView;

/// It does no work while it is hidden.
class BreakdownPage : public QWidget
{
    Q_OBJECT

public:
    explicit BreakdownPage(const ResultsModel& results, QWidget* parent = nullptr);

    ChartView& chart() const { return *m_chart; }
    static ChartOptions options() { return {.kind = breakdownChart.name}; }
    /// The results of the model in view, and of its layers.
    const std::vector<std::size_t>& shown() const { return m_shown; }

signals:
    /// The user wants this layer as a case of its own.
    void caseChosen(const QString& text);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void choose(const QModelIndex& cell);

    const ResultsModel& m_results;
    ChoiceRow* m_controls;
    QComboBox* m_models;
    ChartView* m_chart;
    SheetModel* m_sheet;
    TableView* m_table;
    std::vector<std::size_t> m_shown;
};

} // namespace layerbench
