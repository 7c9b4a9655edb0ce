#include "app/charts/layout/cell_grid.h"

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

constexpr double cellPadding = 4;
constexpr double tableGap = 14;
constexpr double widestCell = 220;
constexpr double tallestCell = 96;
constexpr qsizetype mostLevelLines = 4;

/// Level where that reads well, and otherwise turned. Returns their height.
double addColumnLabels(Marks& marks, const QStringList& labels, QPointF origin, double width, const TextStyle& style)
{
    std::vector<TextBlock> blocks;
    for (const QString& label : labels)
        blocks.push_back(style.wrap(label, width - cellPadding));
    const bool turned = std::ranges::any_of(blocks, [&](const TextBlock& block) {
        return (block.brokeWord && width < widestCell / 2) || block.lines.size() > mostLevelLines;
    });

    double height = 0;
    for (qsizetype index = 0; index < labels.size(); ++index) {
        TextBlock& block = blocks[index];
        // The shortest length at which the lines of a turned label fit side by side.
        for (int lines = 7; turned; ++lines) {
            block = style.wrap(labels[index], lines * style.lineHeight());
            if (block.lines.size() <= 1 || block.size.height() <= width - 2 * cellPadding)
                break;
        }
        height = std::max(height, turned ? block.size.width() : block.size.height());
    }
    const double foot = origin.y() + height;
    double center = origin.x() + width / 2;
    for (const TextBlock& block : blocks) {
        if (turned) {
            double x = center - (block.size.height() - style.lineHeight()) / 2;
            for (const QString& line : block.lines) {
                marks.texts.push_back(style.centered(line, {x, foot - style.widthOf(line) / 2}, true));
                x += style.lineHeight();
            }
        } else {
            style.place(marks, block, {center, foot - block.size.height()}, Qt::AlignHCenter);
        }
        center += width;
    }
    return height + cellPadding;
}

} // namespace

CellGrid layOutCells(const std::vector<Category>& rows, const QStringList& columns, QSizeF cellSize, const QRectF& room,
                     const Typesetter& type)
{
    const QRectF flat(room.topLeft(), QSizeF(room.width(), 0));
    const CategoryAxis tight = layOutRows(rows, flat, cellSize.height(), type);
    CellGrid grid{.left = room.left() + std::ceil(tight.depth)};
    const double span = room.right() - grid.left;
    const qsizetype fitting = std::max<qsizetype>(1, static_cast<qsizetype>(span / cellSize.width()));
    const qsizetype tables = (columns.size() + fitting - 1) / fitting;
    const qsizetype perTable = (columns.size() + tables - 1) / tables;
    const double width = span / static_cast<double>(perTable);
    const TextStyle style = width < widestCell / 2 ? type.small.inColor(type.theme.text) : type.body;

    double top = room.top();
    for (qsizetype first = 0; first < columns.size(); first += perTable) {
        const QStringList labels = columns.mid(first, perTable);
        top += first > 0 ? tableGap : 0;
        top += addColumnLabels(tables == 1 ? grid.head : grid.marks, labels, {grid.left, top}, width, style);
        double height = 0;
        if (tables == 1) {
            grid.headHeight = top - room.top();
            height = std::clamp(room.bottom() - top, 0.0, tallestCell * static_cast<double>(rows.size()));
        }
        const CategoryAxis axis = layOutRows(rows, {room.left(), top, room.width(), height}, cellSize.height(), type);
        grid.marks.lines.insert(grid.marks.lines.end(), axis.marks.lines.begin(), axis.marks.lines.end());
        grid.marks.texts.insert(grid.marks.texts.end(), axis.marks.texts.begin(), axis.marks.texts.end());
        for (qsizetype column = 0; column < labels.size(); ++column) {
            std::vector<QRectF>& cells = grid.cells.emplace_back();
            for (const Band band : axis.bands)
                cells.emplace_back(grid.left + width * static_cast<double>(column), band.center - band.thickness / 2,
                                   width, band.thickness);
        }
        top += axis.length;
    }
    grid.length = top - room.top() - grid.headHeight;
    return grid;
}

} // namespace layerbench
