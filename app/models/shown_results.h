/// The part of a report that the user has chosen to see, in the order that they chose.
#pragma once

#include "app/models/results_model.h"
#include "core/report/analysis/filter.h"

namespace layerbench {

class ShownResults : public SortedByValue
{
    Q_OBJECT

public:
    explicit ShownResults(ResultsModel& results, QObject* parent = nullptr);

    const ResultFilter& filter() const { return m_filter; }
    void setFilter(ResultFilter filter);

    /// Indices into the report, in the report's order, so that sorting the table leaves the chart alone.
    std::vector<std::size_t> results() const { return m_filter.select(m_results.report()); }
    std::size_t resultAt(const QModelIndex& index) const { return mapToSource(index).row(); }
    /// Invalid for a result that is not shown.
    QModelIndex indexOf(std::size_t result) const;

signals:
    void filterChanged();

protected:
    bool filterAcceptsRow(int row, const QModelIndex& parent) const override;

private:
    ResultsModel& m_results;
    ResultFilter m_filter;
};

} // namespace layerbench
