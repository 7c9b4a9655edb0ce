#include "app/models/shown_results.h"

namespace layerbench {

ShownResults::ShownResults(ResultsModel& results, QObject* parent) : SortedByValue(parent), m_results(results)
{
    QSortFilterProxyModel::setSourceModel(&results);
}

void ShownResults::setFilter(ResultFilter filter)
{
    if (filter == m_filter)
        return;
    m_filter = std::move(filter);
    invalidate();
    emit filterChanged();
}

QModelIndex ShownResults::indexOf(std::size_t result) const
{
    return mapFromSource(m_results.index(static_cast<int>(result), 0));
}

bool ShownResults::filterAcceptsRow(int row, const QModelIndex& /*parent*/) const
{
    return m_filter.accepts(m_results.rows()[row], m_results.rows().fields);
}

} // namespace layerbench
