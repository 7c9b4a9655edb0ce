#include "app/models/tables/table_model.h"

#include <algorithm>
#include <numeric>

namespace layerbench {

SortedTable::SortedTable(std::shared_ptr<const TableContent> cells, Sorting by)
    : content(std::move(cells)), sorting(by), rows(content->rowCount()), positions(rows.size())
{
    std::iota(rows.begin(), rows.end(), 0);
    if (by.column >= 0 && by.column < content->columnCount()) {
        std::vector<std::pair<std::optional<double>, QString>> keys;
        keys.reserve(rows.size());
        for (const int row : rows) {
            const QVariant number = content->cell(row, by.column, numberRole);
            if (number.isValid())
                keys.emplace_back(number.toDouble(), QString());
            else
                keys.emplace_back(std::nullopt,
                                  content->cell(row, by.column, Qt::DisplayRole).toString().toCaseFolded());
        }
        std::ranges::stable_sort(rows, [&](int first, int second) {
            if (keys[first].first.has_value() != keys[second].first.has_value())
                return keys[first].first.has_value();
            return by.order == Qt::AscendingOrder ? keys[first] < keys[second] : keys[second] < keys[first];
        });
    }
    for (int position = 0; position < std::ssize(rows); ++position)
        positions[rows[position]] = position;
}

void TableModel::show(std::shared_ptr<const SortedTable> table, bool isOfSameRows)
{
    m_sorter.cancel();
    if (!isOfSameRows || table->rows.empty() || std::ssize(table->rows) != rowCount() ||
        table->content->columnCount() != columnCount()) {
        beginResetModel();
        m_table = std::move(table);
        endResetModel();
    } else if (table->rows == m_table->rows) {
        m_table = std::move(table);
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    } else {
        emit layoutAboutToBeChanged({}, VerticalSortHint);
        const QModelIndexList before = persistentIndexList();
        QModelIndexList after;
        for (const QModelIndex& each : before)
            after << index(table->positions[m_table->rows[each.row()]], each.column());
        m_table = std::move(table);
        changePersistentIndexList(before, after);
        emit layoutChanged({}, VerticalSortHint);
    }
    // The user may have clicked a heading while this one was made.
    if (m_table->sorting != m_sorting)
        sort(m_sorting.column, m_sorting.order);
}

void TableModel::sort(int column, Qt::SortOrder order)
{
    m_sorting = {column, order};
    if (!m_table)
        return;
    m_sorter.run(
        m_table->rows.size(), [table = m_table, by = m_sorting] { return SortedTable(table->content, by); },
        [this](std::shared_ptr<const SortedTable> sorted) { show(std::move(sorted), true); });
}

std::optional<std::size_t> TableModel::resultAt(const QModelIndex& index) const
{
    return index.isValid() ? m_table->content->resultAt(m_table->rows[index.row()], index.column()) : std::nullopt;
}

QModelIndex TableModel::indexOf(std::size_t result) const
{
    const auto place = m_table ? m_table->content->placeOf(result) : std::nullopt;
    return place ? index(m_table->positions[place->first], place->second) : QModelIndex();
}

int TableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_table ? 0 : static_cast<int>(m_table->rows.size());
}

int TableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_table ? 0 : m_table->content->columnCount();
}

Qt::ItemFlags TableModel::flags(const QModelIndex& index) const
{
    return index.isValid() ? Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemNeverHasChildren : Qt::NoItemFlags;
}

QVariant TableModel::data(const QModelIndex& index, int role) const
{
    return index.isValid() ? m_table->cell(index.row(), index.column(), role) : QVariant();
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    const bool exists = orientation == Qt::Horizontal && section >= 0 && section < columnCount();
    return exists ? m_table->content->heading(section, role) : QVariant();
}

} // namespace layerbench
