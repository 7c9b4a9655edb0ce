/// The status bar: what Run would cost on the left, and how a run is going on the right.
#pragma once

#include "core/run/scheduler.h"

#include <QStatusBar>

class QLabel;
class QProgressBar;

namespace layerbench {

class RunStatus : public QStatusBar
{
    Q_OBJECT

public:
    explicit RunStatus(QWidget* parent = nullptr);

    void showPlan(const QString& text);
    void showProgress(const Progress& progress);
    /// Counts the results by what became of them.
    void showOutcome(const Report& report);

private:
    QLabel* m_plan;
    QLabel* m_activity;
    QProgressBar* m_bar;
    QLabel* m_remaining;
};

} // namespace layerbench
