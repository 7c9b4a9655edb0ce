#include "app/window/widgets/table_view.h"

#include "app/charts/data/theme.h"
#include "app/models/tables/table_model.h"
#include "app/window/widgets/waiting.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

#include <set>

namespace layerbench {
namespace {

/// Gives backends their colour, winners a bold verdict and faults a red check.
class CellDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(4, 4);
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        const bool isFault = index.data(FaultRole).toBool();
        if (isFault)
            option->palette.setColor(QPalette::Text, Theme::of(option->palette).alarm);
        if (isFault || index.data(WinnerRole).toBool()) {
            option->font.setBold(true);
            option->fontMetrics = QFontMetrics(option->font);
        }
        if (option->displayAlignment.testFlag(Qt::AlignRight))
            option->text += u'\u2002'; // keeps a number off the text to its right
        if (const QVariant color = index.data(ColorRole); color.isValid()) {
            QPixmap swatch(32, 32);
            swatch.fill(Theme::of(option->palette).legible({color.value<QColor>()}).color);
            option->icon = swatch;
            option->icon.addPixmap(swatch, QIcon::Selected); // or the selection would tint it
            option->decorationSize = {9, 9};
            option->features |= QStyleOptionViewItem::HasDecoration;
        }
    }
};

} // namespace

TableView::TableView(QAbstractItemModel& model, const QString& name, const QString& title, QWidget* parent)
    : QTreeView(parent)
{
    setObjectName(name);
    setAccessibleName(title);
    QTreeView::setModel(&model);
    setItemDelegate(new CellDelegate(this));
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAlternatingRowColors(true);
    setAllColumnsShowFocus(true);
    setSelectionMode(ExtendedSelection);
    setTextElideMode(Qt::ElideMiddle);
    header()->setSortIndicator(-1, Qt::AscendingOrder);
    header()->setSortIndicatorClearable(true);
    setSortingEnabled(true);
    header()->setResizeContentsPrecision(100);
    header()->setStretchLastSection(false);
    // A header that shares the selection asks, on every paint, whether each whole column is selected.
    header()->setSelectionModel(new QItemSelectionModel(&model, this));
}

void TableView::setPlaceholder(const QString& text)
{
    m_placeholder = text;
    viewport()->update();
}

void TableView::selectRow(const QModelIndex& row)
{
    const auto extent = selectionBehavior() == SelectRows ? QItemSelectionModel::Rows : QItemSelectionModel::NoUpdate;
    selectionModel()->setCurrentIndex(row, QItemSelectionModel::ClearAndSelect | extent);
    if (isVisible())
        scrollTo(row);
}

void TableView::selectAll()
{
    const QModelIndex last = model()->index(model()->rowCount() - 1, model()->columnCount() - 1);
    selectionModel()->select(QItemSelection(model()->index(0, 0), last), QItemSelectionModel::ClearAndSelect);
}

void TableView::fitColumns(int lastInView)
{
    for (int column = 0; column < model()->columnCount(); ++column)
        setColumnWidth(column,
                       fontMetrics().horizontalAdvance(model()->headerData(column, Qt::Horizontal).toString()) + 24);
    m_lastInView = lastInView;
    widenColumns();
    fitFirstColumn();
}

void TableView::fitFirstColumn()
{
    int room = width() - style()->pixelMetric(QStyle::PM_ScrollBarExtent) - 2 * frameWidth();
    for (int column = 1; column <= m_lastInView; ++column)
        room -= columnWidth(column);
    const int wanted = std::max(header()->sectionSizeHint(0), sizeHintForColumn(0));
    setColumnWidth(0, std::min(wanted, std::max(room, 21 * fontMetrics().averageCharWidth())));
}

void TableView::widenColumns()
{
    const int before = header()->length();
    for (int column = 1; column < model()->columnCount(); ++column) {
        if (!isColumnHidden(column))
            setColumnWidth(column, std::max(columnWidth(column), std::min(sizeHintForColumn(column), 300)));
    }
    if (header()->length() > before)
        fitFirstColumn();
}

void TableView::resizeEvent(QResizeEvent* event)
{
    QTreeView::resizeEvent(event);
    if (std::exchange(m_fittedWidth, width()) != width())
        fitToWidth();
}

void TableView::copySelection()
{
    std::set<int> rows;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            rows.insert(rows.end(), row);
    }
    std::vector<int> columns;
    decltype(Table::headings) headings;
    for (int column = 0; column < model()->columnCount(); ++column) {
        if (isColumnHidden(column))
            continue;
        columns.push_back(column);
        headings.push_back(
            {model()->headerData(column, Qt::Horizontal).toString().toStdString(),
             (model()->headerData(column, Qt::Horizontal, Qt::TextAlignmentRole).toInt() & Qt::AlignRight) != 0});
    }
    // Only a TableModel grows large, and only its cells can be read in another thread.
    const auto* growing = qobject_cast<const TableModel*>(model());
    const std::shared_ptr<const SortedTable> cells = growing ? growing->snapshot() : nullptr;
    const auto textAt = [&](int row, int column) {
        const auto cell = [&](int role) {
            return cells ? cells->cell(row, column, role) : model()->index(row, column).data(role);
        };
        const QVariant full = cell(FullTextRole);
        return (full.isValid() ? full : cell(Qt::DisplayRole)).toString().toStdString();
    };
    QString text;
    waitFor(this, tr("Copying…"), cells ? rows.size() : 0, [&] {
        Table table{.headings = headings};
        for (const int row : rows)
            std::ranges::transform(columns, std::back_inserter(table.rows.emplace_back()),
                                   std::bind_front(textAt, row));
        text = QString::fromStdString(markdownText(table));
    });
    QApplication::clipboard()->setText(text);
}

void TableView::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Copy))
        copySelection();
    else if (event->matches(QKeySequence::Cancel))
        clearSelection();
    else
        QTreeView::keyPressEvent(event);
}

void TableView::paintEvent(QPaintEvent* event)
{
    QTreeView::paintEvent(event);
    if (model()->rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(Theme::of(palette()).muted);
    painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap, m_placeholder);
}

} // namespace layerbench
