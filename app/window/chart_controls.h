/// The row above the chart, in which the user chooses what it shows.
#pragma once

#include "app/charts/chart_options.h"
#include "core/report/columns.h"

#include <QWidget>

class QCheckBox;
class QComboBox;

namespace layerbench {

/// Only the controls that apply to the chart's kind are shown.
class ChartControls : public QWidget
{
    Q_OBJECT

public:
    explicit ChartControls(QWidget* parent = nullptr);

    ChartOptions options() const;
    /// For a new report: offers its contenders as baselines, and lets the chart choose its scale again.
    void setResults(const ResultRows& rows);
    /// Ticks the box as the chart has chosen, without a signal.
    void showScale(bool isLogarithmic);

signals:
    void changed();

private:
    QComboBox* addChoice(const QString& key, const QString& title, const QStringList& entries, int initial);
    void showApplicable();

    QComboBox* m_kind;
    QComboBox* m_statistic;
    QComboBox* m_grouping;
    QComboBox* m_measure;
    QCheckBox* m_logScale;
    AxisScale m_scale = AxisScale::Automatic;
    std::vector<Contender> m_baselines;
};

} // namespace layerbench
