/// The row above the results' chart, in which the user chooses what it shows.
#pragma once

#include "app/charts/data/chart_options.h"
#include "app/window/widgets/choice_row.h"
#include "core/report/analysis/columns.h"

class QCheckBox;

namespace layerbench {

/// The kinds that compare sources, or all the others.
ChoiceRow::Entries chartKindEntries(bool thatCompare);

/// Only the controls that apply to the chart's kind are shown.
class ChartControls : public ChoiceRow
{
    Q_OBJECT

public:
    explicit ChartControls(QWidget* parent = nullptr);

    ChartOptions options() const;
    /// For a new report: offers its fields, and its contenders as baselines.
    void setResults(const ResultRows& rows);
    /// Ticks the box as the chart has chosen, without a signal.
    void showScale(bool isLogarithmic);
    /// Chooses the line chart, until a report comes that has no lines.
    void showLines();

private:
    void showApplicable();

    QComboBox* m_kind;
    QComboBox* m_statistic;
    QComboBox* m_axis;
    QComboBox* m_against;
    QComboBox* m_colour;
    QComboBox* m_measure;
    QCheckBox* m_logScale;
    AxisScale m_scale = AxisScale::Automatic;
    std::vector<Contender> m_baselines;
    int m_kindBesideLines = 0; ///< the last entry of the kinds that the user chose, other than the line chart
};

} // namespace layerbench
