/// A report as a table with a row per result, and the part of it that the user has chosen to see.
#pragma once

#include "app/models/sheet_model.h"
#include "core/report/columns.h"
#include "core/report/filter.h"

namespace layerbench {

class ResultsModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Role {
        BackendRole = numberRole + 1, ///< only in the backend's column, as the next two are in their own
        IsFaultRole,
        IsWinnerRole,
    };

    using QAbstractTableModel::QAbstractTableModel;

    const Report& report() const { return m_report; }
    const ResultRows& rows() const { return m_rows; }

    const std::vector<Column>& columns() const { return m_columns; }
    const std::vector<Reason>& warnings() const { return m_warnings; }

    void setReport(Report report);
    /// For a later state of the same report. Views keep their selection and their place.
    void updateReport(Report report);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    void take(Report report);
    QString tooltip(std::size_t row, const Column& column) const;

    Report m_report;
    ResultRows m_rows{m_report};
    std::vector<Column> m_columns = columnsFor(m_rows);
    std::vector<Reason> m_warnings;
};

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
