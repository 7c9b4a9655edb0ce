#include "app/models/results_model.h"

#include "app/models/rich_text.h"
#include "core/report/analysis/verdict_text.h"
#include "core/report/analysis/warnings.h"
#include "core/report/data/origins.h"

namespace layerbench {

void ResultsModel::take(Report report)
{
    m_report = std::move(report);
    m_rows = ResultRows(m_report);
    m_warnings = warningsOf(m_report);
}

void ResultsModel::setReport(Report report)
{
    beginResetModel();
    take(std::move(report));
    m_columns = columnsFor(m_rows);
    endResetModel();
}

void ResultsModel::updateReport(Report report)
{
    if (report.results.size() != m_report.results.size() || report.results.empty()) {
        setReport(std::move(report));
        return;
    }
    take(std::move(report));
    // One new round changes the verdicts of its rivals, and a new roof every share of the peak.
    emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

int ResultsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_report.results.size());
}

int ResultsModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant ResultsModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const std::size_t row = index.row();
    const Column& column = m_columns[index.column()];
    const std::optional<Standing>& standing = m_rows.standings[row];
    switch (role) {
    case Qt::DisplayRole:
    case numberRole:
        return cellData(column.cell(m_rows, row), column.kind, role);
    case Qt::ToolTipRole:
        return tooltip(row, column);
    case BackendRole:
        return column.key == columns::backend && !m_rows[row].isImported()
                   ? QString::fromStdString(m_rows[row].contender.backend)
                   : QVariant();
    case IsFaultRole:
        return column.key == columns::check && isFault(m_rows[row].status);
    case IsWinnerRole:
        return column.key == columns::verdict && standing && standing->isBest &&
               standing->comparison.outcome == Outcome::Winner;
    default:
        return cellData({}, column.kind, role);
    }
}

QString ResultsModel::tooltip(std::size_t row, const Column& column) const
{
    const Result& result = m_rows[row];
    const std::optional<Standing>& standing = m_rows.standings[row];
    if (column.key == columns::caseText)
        return plainTooltip(result.caseTitle());
    if (result.status != Status::Ok)
        return plainTooltip(reasonText(result.reason));
    if (standing && (column.key == columns::verdict || column.key == columns::interval))
        return plainTooltip(standingSentence(m_report.results, row, *standing));
    if (column.key == columns::backend && !result.implementation.text.empty())
        return plainTooltip(result.implementation.origin
                                ? translate("Origins", "%1 (%2)")
                                      .arg(originText(*result.implementation.origin), result.implementation.text)
                                : result.implementation.text);
    return column.kind == CellKind::Text ? plainTooltip(column.cell(m_rows, row).text) : QString();
}

QVariant ResultsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    const Column& column = m_columns[section];
    return role == Qt::ToolTipRole ? plainTooltip(column.explanation) : cellData({column.title}, column.kind, role);
}

} // namespace layerbench
