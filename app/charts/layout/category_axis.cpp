#include "app/charts/layout/category_axis.h"

#include <algorithm>

namespace layerbench {
namespace {

constexpr double padding = 4;
constexpr qsizetype mostLinesUnderColumn = 4;

/// A category's name with its note under it.
struct Label
{
    const TextStyle* style;
    TextStyle noteStyle;
    TextBlock name;
    TextBlock note;

    Label(const Category& category, double width, const Typesetter& type)
        : style(category.isSummary ? &type.heading : &type.body),
          noteStyle(type.small.inColor(category.alarm ? type.theme.alarm : type.theme.muted)),
          name(style->wrap(category.label, width)),
          note(type.small.wrap(category.note, width))
    {
    }

    double width() const { return std::max(name.size.width(), note.size.width()); }
    double height() const { return name.size.height() + note.size.height(); }

    void place(Marks& marks, QPointF anchor, Qt::Alignment alignment) const
    {
        style->place(marks, name, anchor, alignment);
        noteStyle.place(marks, note, anchor + QPointF(0, name.size.height()), alignment);
    }

    void placeOverGrid(Marks& marks, QPointF topLeft, const QColor& background) const
    {
        const std::size_t first = marks.texts.size();
        place(marks, topLeft, Qt::AlignLeft);
        for (Text& text : std::span(marks.texts).subspan(first))
            text.backdrop = background;
    }
};

bool startsSection(const std::vector<Category>& categories, std::size_t index)
{
    const QString& section = categories[index].section;
    return !section.isEmpty() && (index == 0 || categories[index - 1].section != section);
}

bool readsBadly(const TextBlock& block, Columns columns)
{
    return (columns == Columns::Slim ? block.brokeAtNoJoint : block.brokeWord) ||
           block.lines.size() > mostLinesUnderColumn;
}

/// The width for labels beside their rows. Nothing where so many would be shredded that they are better off above.
std::optional<double> sideWidth(const std::vector<Category>& categories, double room, double rowHeight,
                                const Typesetter& type)
{
    const double width = room * 0.46;
    double widest = 0;
    double beside = 0;
    double above = 0;
    for (const Category& category : categories) {
        const Label label(category, width, type);
        widest = std::max(widest, label.width());
        beside += std::max(rowHeight, label.height() + padding);
        above += rowHeight + Label(category, room, type).height();
    }
    // A plot that would be too narrow to read is worth some height.
    const bool isCramped = room - widest < 16 * type.body.lineHeight();
    return beside * (isCramped ? 1.3 : 1) <= above ? std::optional(width) : std::nullopt;
}

} // namespace

std::optional<CategoryAxis> layOutColumns(const std::vector<Category>& categories, double left, double right,
                                          double columnWidth, const Typesetter& type, Columns columns)
{
    const double width = (right - left) / static_cast<double>(std::max<std::size_t>(categories.size(), 1));
    if (width < columnWidth)
        return std::nullopt;

    CategoryAxis axis;
    for (const Category& category : categories) {
        const Label label(category, width - 2 * padding, type);
        if (readsBadly(label.name, columns) || readsBadly(label.note, columns))
            return std::nullopt;
        const double center = left + (static_cast<double>(axis.bands.size()) + 0.5) * width;
        label.place(axis.marks, {center, padding}, Qt::AlignHCenter);
        axis.bands.push_back({center, width});
        axis.depth = std::max(axis.depth, padding + label.height());
    }

    const double top = axis.depth + padding;
    for (std::size_t first = 0; first < categories.size(); ++first) {
        if (!startsSection(categories, first))
            continue;
        std::size_t last = first;
        while (last + 1 < categories.size() && categories[last + 1].section == categories[first].section)
            ++last;
        const double from = axis.bands[first].center - width / 2 + 2 * padding;
        const double to = axis.bands[last].center + width / 2 - 2 * padding;
        const TextBlock heading = type.body.wrap(categories[first].section, to - from);
        if (readsBadly(heading, columns))
            return std::nullopt;
        axis.marks.lines.push_back({{from, top, to, top}, {type.theme.muted}});
        type.body.place(axis.marks, heading, {(from + to) / 2, top + padding}, Qt::AlignHCenter);
        axis.depth = std::max(axis.depth, top + padding + heading.size.height());
    }
    return axis;
}

CategoryAxis layOutRows(const std::vector<Category>& categories, const QRectF& room, double rowHeight,
                        const Typesetter& type)
{
    struct Row
    {
        Label label;
        TextBlock heading;
        double headingHeight;
        double labelHeight; ///< where it stands above the row
        double height;
    };
    const std::optional<double> side = sideWidth(categories, room.width(), rowHeight, type);
    CategoryAxis axis;
    std::vector<Row> rows;
    for (std::size_t index = 0; index < categories.size(); ++index) {
        const Label label(categories[index], side.value_or(room.width() - 2 * padding), type);
        const QString section = startsSection(categories, index) ? categories[index].section : QString();
        const TextBlock heading = type.heading.wrap(section, room.width() - 2 * padding);
        rows.push_back({label, heading, section.isEmpty() ? 0 : heading.size.height() + 2 * padding,
                        side ? 0 : label.height() + padding / 2,
                        side ? std::max(rowHeight, label.height() + padding) : rowHeight});
        if (side)
            axis.depth = std::max(axis.depth, label.width() + 2 * padding);
        axis.length += rows.back().headingHeight + rows.back().labelHeight + rows.back().height;
    }
    const double stretch =
        std::max(0.0, room.height() - axis.length) / static_cast<double>(std::max<std::size_t>(rows.size(), 1));
    axis.length = std::max(axis.length, room.height());

    double top = room.top();
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const Row& row = rows[index];
        if (row.headingHeight > 0) {
            const QRectF panel(room.left(), top + padding / 2, room.width(), row.headingHeight - padding);
            axis.marks.panels.push_back({panel, {type.theme.panel}});
            type.heading.place(axis.marks, row.heading, {room.left() + padding, top + padding}, Qt::AlignLeft);
        } else if (categories[index].isSummary) {
            axis.marks.lines.push_back({{room.left(), top, room.right(), top}, {type.theme.muted}});
        } else if (index > 0 && (categories[index].entries.size() > 1 || !side)) {
            axis.marks.guides.push_back({{room.left(), top, room.right(), top}, {type.theme.panel}});
        }
        top += row.headingHeight + row.labelHeight;
        const Band band{top + (row.height + stretch) / 2, row.height + stretch};
        if (side) {
            row.label.place(axis.marks, {room.left() + axis.depth - 2 * padding, band.center - row.label.height() / 2},
                            Qt::AlignRight);
        } else {
            row.label.placeOverGrid(axis.marks, {room.left() + padding, top - row.label.height()},
                                    type.theme.background);
        }
        axis.bands.push_back(band);
        top += band.thickness;
    }
    return axis;
}

} // namespace layerbench
