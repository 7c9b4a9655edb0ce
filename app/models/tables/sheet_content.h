/// A Sheet as the content of a table.
#pragma once

#include "app/models/tables/table_model.h"

namespace layerbench {

/// A row may stand for a result, and its first cell may be the short form of a text.
struct RowLink
{
    std::optional<std::size_t> result;
    std::string fullText;
};

/// It leaves out the columns in which no row has text.
class SheetContent : public TableContent
{
public:
    /// `links` are for the first rows.
    explicit SheetContent(Sheet sheet, std::vector<RowLink> links = {});

    int rowCount() const override { return static_cast<int>(m_sheet.rows.size()); }
    int columnCount() const override { return static_cast<int>(m_filledColumns.size()); }
    QVariant cell(int row, int column, int role) const override;
    QVariant heading(int column, int role) const override;
    std::optional<std::size_t> resultAt(int row, int column) const override;
    std::optional<std::pair<int, int>> placeOf(std::size_t result) const override;

private:
    Sheet m_sheet;
    std::vector<RowLink> m_links;
    std::vector<std::size_t> m_filledColumns;
};

SortedTable sortedSheet(Sheet sheet, Sorting sorting, std::vector<RowLink> links = {});

} // namespace layerbench
