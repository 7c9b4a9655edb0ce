#include "app/models/tables/sheet_content.h"

#include "app/models/rich_text.h"

#include <algorithm>

namespace layerbench {

SheetContent::SheetContent(Sheet sheet, std::vector<RowLink> links)
    : m_sheet(std::move(sheet)), m_links(std::move(links))
{
    for (std::size_t column = 0; column < m_sheet.headings.size(); ++column) {
        if (std::ranges::any_of(m_sheet.rows, [&](const std::vector<Cell>& row) { return !row[column].text.empty(); }))
            m_filledColumns.push_back(column);
    }
}

QVariant SheetContent::cell(int row, int column, int role) const
{
    const Cell& shown = m_sheet.rows[row][m_filledColumns[column]];
    const CellKind kind = m_sheet.headings[m_filledColumns[column]].kind;
    const std::string& full = column == 0 && row < std::ssize(m_links) ? m_links[row].fullText : shown.text;
    if (role == FullTextRole)
        return cellData({full}, kind, Qt::DisplayRole);
    return role == Qt::ToolTipRole && kind == CellKind::Text ? plainTooltip(full) : cellData(shown, kind, role);
}

QVariant SheetContent::heading(int column, int role) const
{
    const Sheet::Heading& shown = m_sheet.headings[m_filledColumns[column]];
    return cellData({shown.title}, shown.kind, role);
}

std::optional<std::size_t> SheetContent::resultAt(int row, int /*column*/) const
{
    return row < std::ssize(m_links) ? m_links[row].result : std::nullopt;
}

std::optional<std::pair<int, int>> SheetContent::placeOf(std::size_t result) const
{
    const auto found = std::ranges::find(m_links, std::optional(result), &RowLink::result);
    if (found == m_links.end())
        return std::nullopt;
    return std::pair(static_cast<int>(found - m_links.begin()), 0);
}

SortedTable sortedSheet(Sheet sheet, Sorting sorting, std::vector<RowLink> links)
{
    return {std::make_shared<SheetContent>(std::move(sheet), std::move(links)), sorting};
}

} // namespace layerbench
