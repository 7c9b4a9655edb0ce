/// A report as a table with a row per result, and the part of it that the user has chosen to see.
#pragma once

#include "core/report/columns.h"
#include "core/report/filter.h"

#include <QAbstractTableModel>
#include <QSortFilterProxyModel>

namespace layerbench {

/// Its columns are those of ResultColumn.
class ResultsModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Role {
        NumberRole = Qt::UserRole, ///< what a cell is sorted by, where that is not its text
        BackendRole,
        IsFaultRole,
        IsWinnerRole,
    };

    using QAbstractTableModel::QAbstractTableModel;

    const Report& report() const { return m_report; }
    const ResultRows& rows() const { return m_rows; }

    void setReport(Report report);
    /// For a later state of the same report. Views keep their selection and their place.
    void updateReport(Report report);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString tooltip(std::size_t row, ResultColumn column) const;

    Report m_report;
    ResultRows m_rows{m_report};
};

class ShownResults : public QSortFilterProxyModel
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

protected:
    bool filterAcceptsRow(int row, const QModelIndex& parent) const override;
    bool lessThan(const QModelIndex& left, const QModelIndex& right) const override;

private:
    ResultsModel& m_results;
    ResultFilter m_filter;
};

} // namespace layerbench
