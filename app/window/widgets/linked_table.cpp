#include "app/window/widgets/linked_table.h"

#include "app/charts/view/chart_view.h"

#include <QEvent>
#include <QPainter>

namespace layerbench {

LinkedTable::LinkedTable(const QString& name, const QString& title, QWidget* parent)
    : TableView(*new TableModel, name, title, parent)
{
    model()->setParent(this);
    setMouseTracking(true);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &LinkedTable::selectionEdited);
    connect(this, &QAbstractItemView::entered, this,
            [this](const QModelIndex& cell) { emit resultHovered(table().resultAt(cell)); });
    connect(this, &QAbstractItemView::viewportEntered, this, [this] { emit resultHovered(std::nullopt); });
    connect(this, &LinkedTable::resultHovered, this, &LinkedTable::light);
    connect(model(), &QAbstractItemModel::modelReset, this, [this] { m_litRow = -1; });
}

std::optional<std::size_t> LinkedTable::currentResult() const
{
    if (selectionModel()->isSelected(currentIndex()))
        return table().resultAt(currentIndex());
    const QItemSelection selection = selectionModel()->selection();
    return selection.empty() ? std::nullopt : table().resultAt(selection.front().topLeft());
}

std::vector<std::size_t> LinkedTable::selectedResults(std::size_t most) const
{
    std::vector<std::size_t> results;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        const int lastColumn = selectionBehavior() == SelectRows ? range.left() : range.right();
        for (int row = range.top(); row <= range.bottom() && results.size() < most; ++row) {
            for (int column = range.left(); column <= lastColumn; ++column) {
                if (const std::optional<std::size_t> result = table().resultAt(table().index(row, column)))
                    results.push_back(*result);
            }
        }
    }
    std::ranges::sort(results);
    results.erase(std::ranges::unique(results).begin(), results.end());
    return results;
}

void LinkedTable::selectResult(std::optional<std::size_t> result)
{
    selectRow(result ? table().indexOf(*result) : QModelIndex());
}

void LinkedTable::shareHoverWith(ChartView& chart)
{
    connect(this, &LinkedTable::resultHovered, &chart, &ChartView::lightCase);
    connect(&chart, &ChartView::resultHovered, this, &LinkedTable::light);
}

void LinkedTable::light(std::optional<std::size_t> result)
{
    const int row = result ? table().indexOf(*result).row() : -1;
    if (std::exchange(m_litRow, row) != row)
        viewport()->update();
}

void LinkedTable::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    TableView::drawRow(painter, option, index);
    if (index.row() != m_litRow)
        return;
    QColor tint = palette().color(QPalette::Highlight);
    tint.setAlphaF(0.16F);
    painter->fillRect(option.rect, tint);
}

bool LinkedTable::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::Leave)
        emit resultHovered(std::nullopt);
    return TableView::viewportEvent(event);
}

} // namespace layerbench
