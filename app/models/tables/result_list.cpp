#include "app/models/tables/result_list.h"

#include "app/charts/data/theme.h"
#include "app/models/rich_text.h"
#include "core/report/analysis/verdict_text.h"
#include "core/report/data/origins.h"

#include <algorithm>

namespace layerbench {

std::string outcomeSentence(const ResultRows& rows, std::size_t index)
{
    if (rows[index].status != Status::Ok)
        return reasonText(rows[index].reason);
    const std::optional<Standing>& standing = rows.standings[index];
    return standing ? standingSentence(rows.report->results, index, *standing) : std::string();
}

QVariant ResultList::cell(int row, int column, int role) const
{
    const ResultRows& rows = m_shown->ranked->rows;
    const std::size_t index = m_shown->results[row];
    const Result& result = rows[index];
    const Column& shown = m_shown->ranked->columns[column];
    switch (role) {
    case Qt::DisplayRole:
        if (shown.key == columns::caseText && !result.isImported())
            return cellData({m_labels.of(result)}, shown.kind, role);
        return cellData(shown.cell(rows, index), shown.kind, role);
    case numberRole:
        return cellData(shown.cell(rows, index), shown.kind, role);
    case FullTextRole:
        return cellData(shown.cell(rows, index), shown.kind, Qt::DisplayRole);
    case Qt::ToolTipRole:
        return tooltip(index, shown);
    case ColorRole:
        return shown.key == columns::backend && !result.isImported() ? backendColor(result.contender.backend)
                                                                     : QVariant();
    case FaultRole:
        return shown.key == columns::check && isFault(result.status);
    case WinnerRole:
        return shown.key == columns::verdict && rows.isWinner(index);
    default:
        return cellData({}, shown.kind, role);
    }
}

QString ResultList::tooltip(std::size_t index, const Column& column) const
{
    const ResultRows& rows = m_shown->ranked->rows;
    const Result& result = rows[index];
    if (column.key == columns::caseText)
        return plainTooltip(result.caseTitle());
    if (result.status != Status::Ok || column.key == columns::verdict || column.key == columns::interval)
        return plainTooltip(outcomeSentence(rows, index));
    if (column.key == columns::backend && !result.implementation.text.empty())
        return plainTooltip(result.implementation.origin
                                ? translate("Origins", "%1 (%2)")
                                      .arg(originText(*result.implementation.origin), result.implementation.text)
                                : result.implementation.text);
    return column.kind == CellKind::Text ? plainTooltip(column.cell(rows, index).text) : QString();
}

QVariant ResultList::heading(int column, int role) const
{
    const Column& shown = m_shown->ranked->columns[column];
    return role == Qt::ToolTipRole ? plainTooltip(shown.explanation) : cellData({shown.title}, shown.kind, role);
}

std::optional<std::size_t> ResultList::resultAt(int row, int /*column*/) const
{
    return m_shown->results[row];
}

std::optional<std::pair<int, int>> ResultList::placeOf(std::size_t result) const
{
    const std::vector<std::size_t>& results = m_shown->results;
    const auto found = std::ranges::lower_bound(results, result);
    if (found == results.end() || *found != result)
        return std::nullopt;
    return std::pair(static_cast<int>(found - results.begin()), 0);
}

} // namespace layerbench
