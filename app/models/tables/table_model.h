/// The item model of the tables that grow with a report. It sorts a large one in the background.
#pragma once

#include "app/jobs/latest_job.h"
#include "app/models/sheet_model.h"

namespace layerbench {

/// What a cell may give beyond Qt's own roles and numberRole.
enum CellRole {
    ColorRole = numberRole + 1, ///< of its contender
    FaultRole,
    WinnerRole,
    ShareRole,    ///< the length of its bar, up to 1
    NoteRole,     ///< small print, for where there is room
    FullTextRole, ///< where the display shows a short form
};

/// The cells of a table. They never change, so any thread may read them.
class TableContent
{
public:
    virtual ~TableContent() = default;

    virtual int rowCount() const = 0;
    virtual int columnCount() const = 0;
    virtual QVariant cell(int row, int column, int role) const = 0;
    virtual QVariant heading(int column, int role) const = 0;
    /// The result that a cell stands for.
    virtual std::optional<std::size_t> resultAt(int row, int column) const = 0;
    /// The row and the column of that cell.
    virtual std::optional<std::pair<int, int>> placeOf(std::size_t result) const = 0;
};

struct Sorting
{
    int column = -1; ///< none
    Qt::SortOrder order = Qt::AscendingOrder;

    bool operator==(const Sorting&) const = default;
};

/// A table's rows in an order. It goes by number; a cell without one comes last in either order.
struct SortedTable
{
    SortedTable(std::shared_ptr<const TableContent> cells, Sorting by);

    QVariant cell(int position, int column, int role) const { return content->cell(rows[position], column, role); }

    std::shared_ptr<const TableContent> content;
    Sorting sorting;
    std::vector<int> rows;      ///< of the content, from the top down
    std::vector<int> positions; ///< the inverse
};

class TableModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    /// The order that the user has asked for, in which new content should come.
    Sorting sorting() const { return m_sorting; }
    /// Where it `isOfSameRows` as the last one, views keep their selection and their place.
    void show(std::shared_ptr<const SortedTable> table, bool isOfSameRows);

    /// As it is now, for another thread. Null before the first one.
    std::shared_ptr<const SortedTable> snapshot() const { return m_table; }
    std::optional<std::size_t> resultAt(const QModelIndex& index) const;
    /// Invalid for a result that is not in the table.
    QModelIndex indexOf(std::size_t result) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    std::shared_ptr<const SortedTable> m_table;
    Sorting m_sorting;
    LatestJob m_sorter;
};

} // namespace layerbench
