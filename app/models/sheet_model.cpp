#include "app/models/sheet_model.h"

#include "app/models/rich_text.h"
#include "core/text/strings.h"

namespace layerbench {

QVariant cellData(const Cell& cell, CellKind kind, int role)
{
    if (role == Qt::DisplayRole)
        return QString::fromStdString(singleLine(cell.text));
    if (role == Qt::TextAlignmentRole)
        return ((kind == CellKind::Text ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter).toInt();
    return role == numberRole && cell.number ? QVariant(*cell.number) : QVariant();
}

void SheetModel::setSheet(Sheet sheet)
{
    if (sheet.rows.empty() || sheet.rows.size() != m_sheet.rows.size() ||
        sheet.headings.size() != m_sheet.headings.size()) {
        beginResetModel();
        m_sheet = std::move(sheet);
        endResetModel();
        return;
    }
    m_sheet = std::move(sheet);
    emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
    emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

int SheetModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_sheet.rows.size());
}

int SheetModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_sheet.headings.size());
}

QVariant SheetModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const Cell& cell = m_sheet.rows[index.row()][index.column()];
    const CellKind kind = m_sheet.headings[index.column()].kind;
    return role == Qt::ToolTipRole && kind == CellKind::Text ? plainTooltip(cell.text) : cellData(cell, kind, role);
}

QVariant SheetModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    return cellData({m_sheet.headings[section].title}, m_sheet.headings[section].kind, role);
}

bool SortedByValue::lessThan(const QModelIndex& left, const QModelIndex& right) const
{
    const QVariant first = left.data(numberRole);
    const QVariant second = right.data(numberRole);
    if (first.isValid() != second.isValid())
        return first.isValid() == (sortOrder() == Qt::AscendingOrder);
    if (first.isValid())
        return first.toDouble() < second.toDouble();
    return left.data().toString().compare(right.data().toString(), Qt::CaseInsensitive) < 0;
}

} // namespace layerbench
