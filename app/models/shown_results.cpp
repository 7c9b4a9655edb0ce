#include "app/models/shown_results.h"

namespace layerbench {

void ShownResults::setReport(std::shared_ptr<const RankedReport> ranked)
{
    const bool isNew = ranked->edition != m_ranked->edition;
    m_ranked = std::move(ranked);
    if (isNew) {
        m_filter = {};
        emit reportReplaced();
    }
    select();
}

void ShownResults::setFilter(ResultFilter filter)
{
    if (filter == m_filter)
        return;
    m_filter = std::move(filter);
    select();
}

void ShownResults::select()
{
    m_job.run(
        m_ranked->report.results.size(),
        [ranked = m_ranked, filter = m_filter] {
            return Shown{ranked, filter, filter.select(ranked->report, ranked->rows.fields)};
        },
        [this](std::shared_ptr<const Shown> shown) {
            m_current = std::move(shown);
            emit changed();
        });
}

} // namespace layerbench
