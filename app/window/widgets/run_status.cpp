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
    showOutcome({});
}

void RunStatus::showProgress(const Progress& progress)
{
    m_activity->setText(QString::fromStdString(progress.text()));
    m_bar->setValue(qRound(progress.share * m_bar->maximum()));
    m_remaining->setText(tr("%1 left").arg(QString::fromStdString(waitText(progress.remaining))));
    m_bar->show();
    m_remaining->show();
}

void RunStatus::showOutcome(const Report& report)
{
    std::map<std::pair<Status, std::string>, int> counts;
    for (const Result& result : report.results)
        ++counts[{result.status, checkTitle(result)}];
    QStringList parts;
    for (const auto& [outcome, count] : counts)
        parts << tr("%1: %2").arg(QString::fromStdString(outcome.second)).arg(count);
    m_activity->setText(parts.join(u" · "));
    m_bar->hide();
    m_remaining->hide();
}

} // namespace layerbench
