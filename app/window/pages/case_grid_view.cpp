#include "app/window/pages/case_grid_view.h"

#include "app/charts/data/theme.h"

#include <QApplication>
#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace layerbench {

namespace {

constexpr int cellMargin = 6;

/// A time on top of a bar, whose length is its share of the slowest in the row.
class CostDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(2 * cellMargin, 5);
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        if (index.column() == 0) {
            QStyledItemDelegate::paint(painter, option, index);
            return;
        }
        QStyleOptionViewItem empty = option;
        empty.state &= ~QStyle::State_Selected;
        option.widget->style()->drawControl(QStyle::CE_ItemViewItem, &empty, painter, option.widget);

        const Theme theme = Theme::of(option.palette);
        const QColor color = theme.legible({index.data(ColorRole).value<QColor>()}).color;
        QRectF bar = option.rect.adjusted(2, 2, -2, -2);
        painter->save();
        painter->fillRect(option.rect, option.features.testFlag(QStyleOptionViewItem::Alternate)
                                           ? option.palette.alternateBase()
                                           : option.palette.base());
        if (const double share = index.data(ShareRole).toDouble(); share > 0) {
            bar.setWidth(std::max(2.0, share * bar.width()));
            painter->fillRect(bar, blend(color, theme.background, 0.68F));
        }
        paintTexts(*painter, option, index, theme);
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->setPen(QPen(theme.highlight, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
            painter->drawRect(option.rect.adjusted(1, 1, -1, -1));
        }
        painter->restore();
    }

private:
    static void paintTexts(QPainter& painter, const QStyleOptionViewItem& option, const QModelIndex& index,
                           const Theme& theme)
    {
        const QRect room = option.rect.adjusted(cellMargin, 0, -cellMargin, 0);
        const bool isFault = index.data(FaultRole).toBool();
        QFont font = option.font;
        font.setBold(isFault || index.data(WinnerRole).toBool());
        const QFontMetrics metrics(font);
        const QString figure = metrics.elidedText(index.data().toString(), Qt::ElideRight, room.width());
        const QString note = index.data(NoteRole).toString();
        painter.setFont(font);
        painter.setPen(isFault ? theme.alarm : index.data(numberRole).isValid() ? theme.text : theme.muted);
        painter.drawText(room, Qt::AlignLeft | Qt::AlignVCenter, figure);
        painter.setPen(font.bold() ? theme.text : theme.muted);
        if (metrics.horizontalAdvance(figure) + metrics.horizontalAdvance(note) + cellMargin <= room.width())
            painter.drawText(room, Qt::AlignRight | Qt::AlignVCenter, note);
    }
};

} // namespace

CaseGridView::CaseGridView(QWidget* parent) : LinkedTable("cases", tr("Cases"), parent)
{
    setSelectionBehavior(SelectItems);
    setAllColumnsShowFocus(false);
    setItemDelegate(new CostDelegate(this));
    header()->setTextElideMode(Qt::ElideNone);
}

void CaseGridView::fitToWidth()
{
    const int contenders = model()->columnCount() - 1;
    if (contenders < 1)
        return;
    const int letter = fontMetrics().averageCharWidth();
    const int room = width() - style()->pixelMetric(QStyle::PM_ScrollBarExtent) - 2 * frameWidth();
    const int narrowest = fontMetrics().horizontalAdvance(QStringLiteral("000 ms † ★")) + 3 * cellMargin;
    const int names = std::clamp(sizeHintForColumn(0), 12 * letter,
                                 std::max(room - contenders * std::max(narrowest, 30 * letter), 24 * letter));
    setColumnWidth(0, names);
    const int share = std::clamp((room - names) / contenders, narrowest, 60 * letter);
    // A heading wraps, and its column is as wide as its longest word.
    constexpr int besideHeading = 10;
    int tallest = 0;
    for (int column = 1; column <= contenders; ++column) {
        const QSize heading = fontMetrics()
                                  .boundingRect({0, 0, share - besideHeading, 0}, Qt::TextWordWrap,
                                                model()->headerData(column, Qt::Horizontal).toString())
                                  .size();
        setColumnWidth(column, std::max(share, heading.width() + besideHeading));
        tallest = std::max(tallest, heading.height());
    }
    header()->setMinimumHeight(std::min(tallest, 4 * fontMetrics().lineSpacing()) + 6);
    updateGeometries();
}

} // namespace layerbench
