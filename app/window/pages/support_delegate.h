/// Draws a cell of the coverage table: a symbol and a colour for how the layer is supported.
#pragma once

#include <QStyledItemDelegate>

namespace layerbench {

class SupportDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override;
};

} // namespace layerbench
