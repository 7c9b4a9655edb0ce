/// The row above the results' chart, in which the user chooses what it shows.
#pragma once

#include "app/charts/data/chart_options.h"
#include "app/models/ranked_report.h"
#include "app/window/widgets/choice_row.h"

#include <QCheckBox>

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
    void setReport(const RankedReport& ranked);
    /// Ticks the box as the chart has chosen, without a signal.
    void showScale(bool isLogarithmic) { m_logScale->setChecked(isLogarithmic); }
    /// Chooses the line chart for the next report, until one comes that has no lines.
    void expectLines() { m_expectsLines = true; }

private:
    void showApplicable();

    QComboBox* m_kind = addChoice("kind", tr("&Chart"), chartKindEntries(false));
    QComboBox* m_statistic = addChoice("statistic", tr("&Statistic"));
    QComboBox* m_axis = addChoice("axis", tr("&Group by"));
    QComboBox* m_against = addChoice("against", tr("A&gainst"));
    QComboBox* m_colour = addChoice("colour", tr("Colo&ur by"));
    QComboBox* m_measure = addChoice("measure", tr("V&alue"));
    QCheckBox* m_logScale = new QCheckBox(tr("&Log"));
    AxisScale m_scale = AxisScale::Automatic;
    std::map<std::string, Entries> m_axesOfKinds;
    std::vector<Contender> m_baselines;
    bool m_expectsLines = false;
    int m_kindBesideLines = 0; ///< the last entry of the kinds that the user chose, other than the line chart
};

} // namespace layerbench
