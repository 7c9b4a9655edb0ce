/// A small Sheet as an item model that Qt's own proxy can sort and filter.
#pragma once

#include "core/report/tables/sheet.h"

#include <QAbstractTableModel>
#include <QSortFilterProxyModel>

namespace layerbench {

/// What a cell is sorted by, where that is not its text.
inline constexpr int numberRole = Qt::UserRole;

/// What a cell of this kind gives for the display, number and alignment roles.
QVariant cellData(const Cell& cell, CellKind kind, int role);

class SheetModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    const Sheet& sheet() const { return m_sheet; }
    /// Views keep their selection and their place where the new sheet is as large as the old one.
    void setSheet(Sheet sheet);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    Sheet m_sheet;
};

/// Sorts by number. A cell without one is neither the least nor the most: it comes last in either order.
class SortedByValue : public QSortFilterProxyModel
{
    Q_OBJECT

public:
    using QSortFilterProxyModel::QSortFilterProxyModel;

protected:
    bool lessThan(const QModelIndex& left, const QModelIndex& right) const override;
};

} // namespace layerbench
