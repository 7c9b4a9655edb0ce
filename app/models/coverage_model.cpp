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

QString CoverageModel::explanationOf(const QModelIndex& index) const
{
    if (!index.isValid() || index.row() >= std::ssize(m_coverage.rows))
        return {};
    const std::string& caseText = m_coverage.rows[index.row()].caseText;
    const CoverageCell* cell = cellAt(index);
    if (!cell || cell->support == Support::Waiting)
        return QString::fromStdString(caseText);
    return tr("%1 on %2: %3")
        .arg(QString::fromStdString(caseText),
             QString::fromStdString(m_coverage.columns[index.column() - namingColumns].title),
             QString::fromStdString(singleLine(cell->detail)));
}

QVariant CoverageModel::data(const QModelIndex& index, int role) const
{
    if (role == Qt::ToolTipRole)
        return plainTooltip(explanationOf(index).toStdString());
    if (const CoverageCell* cell = cellAt(index); cell && role == supportRole)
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
