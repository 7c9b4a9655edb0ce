#include "app/charts/view/glyphs.h"

#include <QPainter>

#include <array>
#include <cmath>
#include <numbers>

namespace layerbench {
namespace {

/// Corners on the unit circle, or by turns on it and on an inner one.
QPolygonF regular(int corners, double degrees, double innerRadius = 1)
{
    QPolygonF polygon;
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = (degrees + 360.0 * corner / corners) * std::numbers::pi / 180;
        polygon << QPointF(std::sin(angle), -std::cos(angle)) * (corner % 2 == 0 ? 1 : innerRadius);
    }
    return polygon;
}

QPolygonF cross(double degrees)
{
    QPolygonF polygon;
    for (int arm = 0; arm < 4; ++arm)
        polygon
            << QTransform().rotate(degrees + 90 * arm).map(QPolygonF({{-0.33, -0.94}, {0.33, -0.94}, {0.33, -0.33}}));
    return polygon;
}

/// The empty one is the circle.
const QPolygonF& shapeOf(int motif)
{
    static const std::array shapes{QPolygonF(),     regular(4, 45), regular(3, 0),      regular(4, 0),
                                   regular(3, 180), cross(0),       cross(45),          regular(10, 0, 0.52),
                                   regular(3, 270), regular(3, 90), regular(8, 0, 0.42)};
    return shapes.at(motif % shapes.size());
}

enum Hatch { Rising = 1, Falling = 2, Upright = 4, Level = 8 };
constexpr std::array<int, 8> hatches{0,       Rising,          Falling, Rising | Falling,
                                     Upright, Upright | Level, Level,   Rising | Upright};

/// The lines are cut to the box here, since Qt's pattern brushes become bitmaps and its SVG may ignore clipping.
QList<QLineF> hatchLines(const QRectF& box, int hatch)
{
    constexpr double pitch = 7;
    const double width = box.width();
    const double height = box.height();
    QList<QLineF> lines;
    for (int step = 1; step * pitch < width + height; ++step) {
        const double reach = step * pitch;
        const QPointF from(std::max(0.0, reach - height), std::min(reach, height));
        const QPointF to(std::min(reach, width), std::max(0.0, reach - width));
        if (hatch & Rising)
            lines << QLineF(from, to);
        if (hatch & Falling)
            lines << QLineF(from.x(), height - from.y(), to.x(), height - to.y());
        if ((hatch & Upright) && reach < width)
            lines << QLineF(reach, 0, reach, height);
        if ((hatch & Level) && reach < height)
            lines << QLineF(0, reach, width, reach);
    }
    for (QLineF& line : lines)
        line.translate(box.topLeft());
    return lines;
}

QColor fillingOf(const Look& look)
{
    return look.isOwn ? blend(look.color, Qt::white, 0.68F) : look.color;
}

} // namespace

void paintDot(QPainter& painter, const Dot& dot)
{
    const bool hasOutline = dot.look.hollow || dot.look.isOwn;
    const double outline = hasOutline ? std::max(0.8, dot.diameter / 9) : 0;
    const double radius = (dot.diameter * 0.96 - outline) / 2;
    painter.setPen(hasOutline ? QPen(dot.look.color, outline, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin)
                              : QPen(Qt::NoPen));
    const QColor filling = dot.look.hollow ? dot.filling : fillingOf(dot.look);
    painter.setBrush(filling.isValid() ? QBrush(filling) : QBrush());

    // At this size no shape can be told from another, and a full circle carries the most colour.
    if (dot.diameter < 4) {
        painter.drawEllipse(dot.center, radius, radius);
        return;
    }
    QPolygonF shape = shapeOf(dot.look.motif);
    for (QPointF& corner : shape)
        corner = dot.center + corner * radius;
    // A full circle would outweigh the shapes that are inscribed in it.
    if (shape.isEmpty())
        painter.drawEllipse(dot.center, radius * 0.86, radius * 0.86);
    else
        painter.drawPolygon(shape);
    if (dot.look.isOwn) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(dot.look.hollow ? dot.look.color : dot.look.color.darker(220));
        painter.drawEllipse(dot.center, dot.diameter / 8, dot.diameter / 8);
    }
}

void paintBar(QPainter& painter, const Bar& bar)
{
    painter.fillRect(bar.box, bar.look.color);
    if (constexpr double outline = 1.25; bar.look.isOwn && std::min(bar.box.width(), bar.box.height()) > 2 * outline)
        painter.fillRect(bar.box.adjusted(outline, outline, -outline, -outline), fillingOf(bar.look));
    const QList<QLineF> lines = hatchLines(bar.box, hatches.at(bar.look.motif % hatches.size()));
    if (lines.isEmpty())
        return;
    const QColor ink = bar.look.isOwn ? bar.look.color : blend(bar.look.color, Qt::white, 0.55F);
    painter.setPen(QPen(ink, 1, Qt::SolidLine, Qt::FlatCap));
    painter.drawLines(lines);
}

} // namespace layerbench
