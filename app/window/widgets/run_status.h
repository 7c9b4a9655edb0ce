/// The status bar: what Run would cost on the left, and how a run is going on the right.
#pragma once

#include "app/models/ranked_report.h"
#include "app/window/widgets/widgets.h"
#include "core/run/scheduler.h"

#include <QElapsedTimer>
#include <QStatusBar>
#include <QTimer>

namespace layerbench {

class RunStatus : public QStatusBar
{
    Q_OBJECT

public:
    explicit RunStatus(QWidget* parent = nullptr);

    void showPlan(const QString& text) { m_plan->setText(text); }
    void showProgress(const Progress& progress);
    /// Counts the results by what became of them.
    void showOutcome(const RankedReport& ranked);

private:
    void showTimeLeft();

    Progress m_progress;
    QElapsedTimer m_sinceProgress;
    QTimer m_ticker;
    QLabel* m_plan = new QLabel;
    QLabel* m_activity = new QLabel;
    QProgressBar* m_bar = progressBar();
    QLabel* m_remaining = new QLabel;
};

} // namespace layerbench
