/// Lays out a table of cells, with the labels of its rows and columns in full.
#pragma once

#include "app/charts/layout/category_axis.h"

namespace layerbench {

struct CellGrid
{
    std::vector<std::vector<QRectF>> cells; ///< by column, and then by row
    Marks head;                             ///< the labels above the cells
    double headHeight = 0;
    Marks marks;
    double left = 0;   ///< of the cells
    double length = 0; ///< of all below the head
};

/// It fills `room` where it can, and may run past its bottom. Columns that do not fit side by side at `cellSize` go
/// into further tables below the first; then all labels are among the marks, and there is no head.
CellGrid layOutCells(const std::vector<Category>& rows, const QStringList& columns, QSizeF cellSize, const QRectF& room,
                     const Typesetter& type);

} // namespace layerbench
