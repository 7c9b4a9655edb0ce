/// A report as a table with a row per result.
#pragma once

#include "app/models/sheet_model.h"
#include "core/report/analysis/columns.h"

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

} // namespace layerbench
