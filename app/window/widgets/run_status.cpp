#include "app/window/widgets/run_status.h"

#include "core/report/data/labels.h"

#include <QProgressBar>

namespace layerbench {

RunStatus::RunStatus(QWidget* parent) : QStatusBar(parent)
{
    for (QLabel* label : {m_plan, m_activity, m_remaining}) {
        label->setTextFormat(Qt::PlainText);
        label->setContentsMargins(6, 0, 6, 0);
        label->setMinimumWidth(1); // or a long text would widen the window
    }
    m_plan->setObjectName("plan");
    m_activity->setObjectName("activity");
    m_remaining->setMinimumWidth(fontMetrics().horizontalAdvance(tr("%1 left").arg("00 min")) + 12);
    addWidget(m_plan, 1);
    addPermanentWidget(m_activity);
    addPermanentWidget(m_bar);
    addPermanentWidget(m_remaining);
    showOutcome(RankedReport());
    connect(&m_ticker, &QTimer::timeout, this, &RunStatus::showTimeLeft);
}

void RunStatus::showProgress(const Progress& progress)
{
    m_activity->setText(QString::fromStdString(progress.text()));
    m_progress = progress;
    m_sinceProgress.start();
    if (progress.stage != Stage::Running) {
        m_ticker.stop();
        m_bar->hide();
        m_remaining->hide();
        return;
    }
    showTimeLeft();
    // Painting would disturb the turns, so the bar moves by itself only while a worker starts, compiles or is checked.
    progress.mayLast ? m_ticker.start(std::chrono::seconds(1)) : m_ticker.stop();
    m_bar->show();
    m_remaining->show();
}

void RunStatus::showTimeLeft()
{
    const Seconds passed = std::chrono::milliseconds(m_sinceProgress.elapsed());
    const Seconds elapsed = m_progress.elapsed + passed;
    const Seconds remaining = std::max(m_progress.remaining - passed, m_progress.remaining / 2);
    const double share = std::max(m_progress.share, elapsed / (elapsed + remaining + Seconds(1e-3)));
    m_bar->setValue(std::max(m_bar->value(), qRound(share * m_bar->maximum())));
    m_remaining->setText(tr("%1 left").arg(QString::fromStdString(waitText(remaining))));
}

void RunStatus::showOutcome(const RankedReport& ranked)
{
    m_ticker.stop();
    m_bar->reset();
    QStringList parts;
    for (const auto& [outcome, count] : ranked.outcomes)
        parts << tr("%1: %2").arg(QString::fromStdString(outcome.second)).arg(count);
    m_activity->setText(parts.join(u" · "));
    m_bar->hide();
    m_remaining->hide();
}

} // namespace layerbench
