#include "app/models/results_model.h"

#include "app/models/rich_text.h"
#include "core/report/verdict_text.h"
#include "core/text/strings.h"

namespace layerbench {
namespace {

int alignmentOf(const Column& column)
{
    return ((column.isNumeric ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter).toInt();
}

} // namespace

void ResultsModel::setReport(Report report)
{
    beginResetModel();
    m_report = std::move(report);
    m_rows = ResultRows(m_report);
    endResetModel();
}

void ResultsModel::updateReport(Report report)
{
    if (report.results.size() != m_report.results.size() || report.results.empty()) {
        setReport(std::move(report));
        return;
    }
    m_report = std::move(report);
    m_rows = ResultRows(m_report);
    // One new round changes the verdicts of its rivals, and a new roof every share of the peak.
    emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

int ResultsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_report.results.size());
}

int ResultsModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(resultColumns().size());
}

QVariant ResultsModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const std::size_t row = index.row();
    const Column& column = resultColumns()[index.column()];
    const std::optional<Standing>& standing = m_rows.standings[row];
    switch (role) {
    case Qt::DisplayRole:
        return QString::fromStdString(singleLine(column.cell(m_rows, row).text));
    case Qt::ToolTipRole:
        return tooltip(row, static_cast<ResultColumn>(index.column()));
    case Qt::TextAlignmentRole:
        return alignmentOf(column);
    case NumberRole: {
        const std::optional<double> number = column.cell(m_rows, row).number;
        return number ? QVariant(*number) : QVariant();
    }
    case BackendRole:
        return QString::fromStdString(m_rows[row].contender.backend);
    case IsFaultRole:
        return isFault(m_rows[row].status);
    case IsWinnerRole:
        return standing && standing->isBest && standing->comparison.outcome == Outcome::Winner;
    default:
        return {};
    }
}

QString ResultsModel::tooltip(std::size_t row, ResultColumn column) const
{
    const Result& result = m_rows[row];
    const std::optional<Standing>& standing = m_rows.standings[row];
    if (column == ResultColumn::Case)
        return plainTooltip(result.caseText);
    if (result.status != Status::Ok)
        return plainTooltip(reasonText(result.reason));
    if (standing && (column == ResultColumn::Verdict || column == ResultColumn::Interval))
        return plainTooltip(standingSentence(m_report.results, row, *standing));
    return column == ResultColumn::Backend ? plainTooltip(result.implementation) : QString();
}

QVariant ResultsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    const Column& column = resultColumns()[section];
    if (role == Qt::TextAlignmentRole)
        return alignmentOf(column);
    if (role == Qt::ToolTipRole)
        return plainTooltip(column.explanation);
    return role == Qt::DisplayRole ? QString::fromStdString(column.title) : QVariant();
}

ShownResults::ShownResults(ResultsModel& results, QObject* parent) : QSortFilterProxyModel(parent), m_results(results)
{
    QSortFilterProxyModel::setSourceModel(&results);
}

void ShownResults::setFilter(ResultFilter filter)
{
    m_filter = std::move(filter);
    invalidate();
}

QModelIndex ShownResults::indexOf(std::size_t result) const
{
    return mapFromSource(m_results.index(static_cast<int>(result), 0));
}

bool ShownResults::filterAcceptsRow(int row, const QModelIndex& /*parent*/) const
{
    return m_filter.accepts(m_results.rows()[row], m_results.rows().labels);
}

bool ShownResults::lessThan(const QModelIndex& left, const QModelIndex& right) const
{
    const QVariant first = left.data(ResultsModel::NumberRole);
    const QVariant second = right.data(ResultsModel::NumberRole);
    // A result without a time is not the fastest, nor the slowest: it comes last in either order.
    if (first.isValid() != second.isValid())
        return first.isValid() == (sortOrder() == Qt::AscendingOrder);
    if (first.isValid())
        return first.toDouble() < second.toDouble();
    return left.data().toString().compare(right.data().toString(), Qt::CaseInsensitive) < 0;
}

} // namespace layerbench
