/// The part of a report that the user has chosen to see.
#pragma once

#include "app/jobs/latest_job.h"
#include "app/models/ranked_report.h"
#include "core/report/analysis/filter.h"

#include <QObject>

namespace layerbench {

/// It never changes, so any thread may read it.
struct Shown
{
    std::shared_ptr<const RankedReport> ranked = std::make_shared<RankedReport>();
    ResultFilter filter;
    std::vector<std::size_t> results; ///< in the report's order

    const Report& report() const { return ranked->report; }
    /// What work on it costs, since verdicts are also about the results that the filter hides.
    std::size_t weight() const { return report().results.size(); }
};

/// A large report is filtered in the background, so current() may lag behind.
class ShownResults : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    const std::shared_ptr<const Shown>& current() const { return m_current; }
    const std::shared_ptr<const RankedReport>& latestReport() const { return m_ranked; }
    const ResultFilter& filter() const { return m_filter; }

    /// Of a new edition, all is shown.
    void setReport(std::shared_ptr<const RankedReport> ranked);
    void setFilter(ResultFilter filter);

signals:
    /// The latest report is a new edition. It comes before changed().
    void reportReplaced();
    void changed();

private:
    void select();

    std::shared_ptr<const Shown> m_current = std::make_shared<Shown>();
    std::shared_ptr<const RankedReport> m_ranked = m_current->ranked;
    ResultFilter m_filter;
    LatestJob m_job;
};

} // namespace layerbench
