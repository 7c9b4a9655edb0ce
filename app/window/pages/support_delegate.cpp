#include "app/window/pages/support_delegate.h"

#include "app/charts/data/theme.h"
#include "app/models/coverage_model.h"

#include <QPainter>

namespace layerbench {
namespace {

/// A disc that empties as the support weakens, or a dash or a cross. So no cell depends on its colour.
QPixmap supportSymbol(Support support, const QColor& ink)
{
    QPixmap symbol(48, 48);
    symbol.fill(Qt::transparent);
    QPainter painter(&symbol);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(ink, 6));
    const QRect box(4, 4, 40, 40);
    if (support <= Support::HostLoop) {
        painter.drawEllipse(box);
        painter.setBrush(ink);
        constexpr int halfTurn = 180 * 16;
        if (support < Support::OwnKernel)
            painter.drawChord(box, halfTurn / 2, support == Support::Native ? 2 * halfTurn : halfTurn);
    } else if (isBroken(support)) {
        painter.drawLine(box.topLeft(), box.bottomRight());
        painter.drawLine(box.bottomLeft(), box.topRight());
    } else if (support != Support::Waiting) {
        painter.drawLine(box.left(), box.center().y(), box.right(), box.center().y());
    }
    return symbol;
}

} // namespace

QSize SupportDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    return QStyledItemDelegate::sizeHint(option, index) + QSize(16, 4);
}

void SupportDelegate::initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const
{
    QStyledItemDelegate::initStyleOption(option, index);
    const QVariant value = index.data(CoverageModel::supportRole);
    if (!value.isValid())
        return;
    const auto support = static_cast<Support>(value.toInt());
    const Theme theme = Theme::of(option->palette);
    // Okabe and Ito's blue, sky blue and orange.
    const QRgb shade = support == Support::Native ? 0x0072B2 : support == Support::Composed ? 0x56B4E9 : 0xE69F00;
    QColor ink = isBroken(support) ? theme.alarm : theme.muted;
    if (support <= Support::HostLoop)
        ink = theme.legible({shade}).color;
    else
        option->palette.setColor(QPalette::Text, ink);
    option->font.setBold(isBroken(support));
    option->icon = supportSymbol(support, ink);
    option->icon.addPixmap(supportSymbol(support, option->palette.color(QPalette::HighlightedText)), QIcon::Selected);
    option->decorationSize = {12, 12};
    option->features |= QStyleOptionViewItem::HasDecoration;
}

} // namespace layerbench
