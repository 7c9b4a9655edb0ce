#include "app/models/tables/case_grid.h"

#include "app/models/rich_text.h"
#include "app/models/tables/result_list.h"
#include "core/report/analysis/verdict_text.h"
#include "core/report/data/origins.h"
#include "core/text/strings.h"

namespace layerbench {

CaseGrid::CaseGrid(std::shared_ptr<const Shown> shown) : m_shown(std::move(shown))
{
    for (std::size_t row = 0; row < m_table.rows.size(); ++row) {
        for (const auto& [column, result] : m_table.rows[row].results)
            m_places[result] = {static_cast<int>(row), static_cast<int>(column + 1)};
    }
}

QVariant CaseGrid::nameCell(const CaseTable::Row& row, int role) const
{
    const Result& result = m_shown->ranked->rows[row.results.begin()->second];
    if (role != Qt::ToolTipRole && role != FullTextRole)
        return cellData({row.label}, CellKind::Text, role);
    const std::string full = result.caseTitle() + (result.pass == Pass::Unstated ? "" : ", " + passTitle(result.pass));
    return role == FullTextRole ? cellData({full}, CellKind::Text, Qt::DisplayRole) : plainTooltip(full);
}

QVariant CaseGrid::cell(int row, int column, int role) const
{
    if (column == 0)
        return nameCell(m_table.rows[row], role);
    const std::optional<std::size_t> result = resultAt(row, column);
    if (!result)
        return {};
    const ResultRows& rows = m_shown->ranked->rows;
    const CaseCell shown = caseCellOf(rows, m_table.rows[row], *result);
    const auto text = [](const std::string& words) { return QString::fromStdString(singleLine(words)); };
    switch (role) {
    case Qt::DisplayRole:
        return text(shown.isWinner ? shown.figure + ' ' + winnerMark : shown.figure);
    case FullTextRole:
    case Qt::AccessibleTextRole:
        return text(shown.note.empty() ? shown.figure : shown.figure + " (" + shown.note + ')');
    case Qt::ToolTipRole:
        return plainTooltip(outcomeSentence(rows, *result) + (timesOwnCode(rows[*result]) ? ' ' + ownMarkNote() : ""));
    case numberRole:
        return shown.time ? QVariant(*shown.time) : QVariant();
    case NoteRole:
        return text(shown.note);
    case ShareRole:
        return shown.share;
    case ColorRole:
        return m_looks.at(rows[*result].contender).color;
    case FaultRole:
        return shown.isFault;
    case WinnerRole:
        return shown.isWinner;
    default:
        return {};
    }
}

QVariant CaseGrid::heading(int column, int role) const
{
    const std::string title = column == 0 ? m_shown->ranked->columns.front().title
                                          : m_shown->ranked->rows.fields.labels().of(m_table.columns[column - 1]);
    if (role == Qt::TextAlignmentRole)
        return (Qt::AlignLeft | Qt::AlignVCenter).toInt() | Qt::TextWordWrap;
    return role == Qt::ToolTipRole ? plainTooltip(title) : cellData({title}, CellKind::Text, role);
}

std::optional<std::size_t> CaseGrid::resultAt(int row, int column) const
{
    const CaseTable::Row& shown = m_table.rows[row];
    if (column == 0)
        return CaseTable::leaderOf(shown, m_shown->report());
    const auto found = shown.results.find(column - 1);
    return found == shown.results.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::pair<int, int>> CaseGrid::placeOf(std::size_t result) const
{
    const auto found = m_places.find(result);
    return found == m_places.end() ? std::nullopt : std::optional(found->second);
}

} // namespace layerbench
