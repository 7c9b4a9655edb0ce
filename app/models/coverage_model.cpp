#include "app/models/coverage_model.h"

#include "app/models/rich_text.h"
#include "core/text/strings.h"

namespace layerbench {
namespace {

/// The layer and its family.
constexpr int namingColumns = 2;

} // namespace

void CoverageModel::setCoverage(Coverage coverage)
{
    m_coverage = std::move(coverage);
    setSheet(m_coverage.rows.empty() ? Sheet() : m_coverage.sheet());
}

const CoverageCell* CoverageModel::cellAt(const QModelIndex& index) const
{
    const int column = index.column() - namingColumns;
    if (column < 0 || index.row() >= std::ssize(m_coverage.rows) || column >= std::ssize(m_coverage.columns))
        return nullptr;
    return &m_coverage.rows[index.row()].cells[column];
}

QString CoverageModel::explanationOf(int row) const
{
    if (row < 0 || row >= std::ssize(m_coverage.rows))
        return {};
    // More would take the table's room. Each cell has a tooltip.
    constexpr std::size_t mostColumns = 10;
    const Coverage::Row& layer = m_coverage.rows[row];
    std::vector<std::string> lines{layer.caseText};
    for (std::size_t column = 0; column < std::min(layer.cells.size(), mostColumns); ++column) {
        if (const CoverageCell& cell = layer.cells[column]; cell.support != Support::Waiting)
            lines.push_back(m_coverage.columns[column].title + " – " + singleLine(cell.detail));
    }
    return QString::fromStdString(joined(lines, "\n"));
}

QVariant CoverageModel::data(const QModelIndex& index, int role) const
{
    const CoverageCell* cell = cellAt(index);
    if (cell && role == Qt::ToolTipRole)
        return plainTooltip(cell->support == Support::Waiting ? "" : cell->detail);
    if (cell && role == supportRole)
        return static_cast<int>(cell->support);
    return SheetModel::data(index, role);
}

QVariant CoverageModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    const int column = section - namingColumns;
    if (role == Qt::ToolTipRole && orientation == Qt::Horizontal && column >= 0 &&
        column < std::ssize(m_coverage.columns))
        return plainTooltip(m_coverage.totalsOf(column));
    return SheetModel::headerData(section, orientation, role);
}

} // namespace layerbench
