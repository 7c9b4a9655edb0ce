/// Where a model's time goes: a stacked bar for each contender, and a table of the layers.
#pragma once

#include "app/charts/kinds/chart_kinds.h"
#include "app/charts/view/chart_view.h"
#include "app/models/results_model.h"
#include "app/window/widgets/choice_row.h"
#include "app/window/widgets/table_view.h"

#include <QWidget>

namespace layerbench {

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
    void caseChosen(const QString& /*text*/);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    void refresh();
    void choose(const QModelIndex& cell);

    const ResultsModel& m_results;
    ChoiceRow* m_controls = new ChoiceRow;
    QComboBox* m_models = m_controls->addChoice("model", tr("&Model"));
    ChartView* m_chart = new ChartView;
    SheetModel* m_sheet = new SheetModel(this);
    TableView* m_table = new TableView(*m_sheet, "breakdown", tr("Layers of the model"));
    std::vector<std::size_t> m_shown;
};

} // namespace layerbench
