/// A chart after layout: plain shapes and text in pixels, which can be painted, pointed at and tested.
#pragma once

#include "app/charts/data/theme.h"
#include "app/charts/data/value_scale.h"

#include <QFont>
#include <QImage>
#include <QLineF>
#include <QPolygonF>
#include <QRectF>
#include <QTransform>

#include <optional>
#include <vector>

namespace layerbench {

struct Dot
{
    QPointF center;
    double diameter = 0;
    Look look;
    std::optional<std::size_t> result;
    std::optional<double> sample; ///< its value, where the dot stands for one sample
    QColor filling;               ///< of a hollow dot, where valid; keeps lines from showing through
};

struct Bar
{
    QRectF box;
    Look look;
};

struct Stroke
{
    QColor color;
    double width = 1;
    Qt::PenStyle style = Qt::SolidLine;
};

struct Line
{
    QLineF line;
    Stroke stroke;
    std::optional<std::size_t> result; ///< stands out with that result
};

/// One line of plain text.
struct Text
{
    QString text;
    QRectF box;
    QFont font;
    QColor color;
    bool turned = false; ///< reads upwards
    QColor backdrop;     ///< where valid, keeps lines from striking the text through
    double tilt = 0;     ///< degrees clockwise, about the middle of the box

    /// Leads from the middle of the box, along the text, to the page.
    QTransform placement() const;
    /// The box, tilted.
    QPolygonF outline() const;
    bool covers(const Dot& dot) const;
};

/// An area that stands for a result.
struct Target
{
    QRectF box;
    std::size_t result = 0;
};

/// Painted in the order of the fields.
struct Marks
{
    std::vector<Bar> panels;
    std::vector<Line> guides;
    std::vector<Bar> bars;
    std::vector<Dot> dots;
    std::vector<Line> lines;
    std::vector<Text> texts;
};

/// A key of the legend that switches a series off and on.
struct Toggle
{
    QString label;
    QRectF box; ///< empty when the legend had no room for it
};

struct Hit
{
    std::size_t result = 0;
    std::optional<double> sample;
};

struct Drawing
{
    QSizeF size;
    Theme theme;
    QRectF plot;
    bool horizontal = false; ///< values grow to the right
    bool hasValueAxis = true;
    ValueScale scale;
    std::optional<ValueScale> across; ///< runs to the right, in a chart that has two axes of numbers
    std::vector<double> gridValues;

    Marks surround; ///< stays in place
    std::vector<Toggle> toggles;

    Marks content;       ///< scrolls
    QImage contentImage; ///< where it is not null, the content as it is painted
    double overflow = 0; ///< how much taller than the plot the content is
    std::vector<Target> targets;
    QString caption; ///< all that the figure says in words, or would say if it were not bare

    /// The result at or near a point of the content.
    std::optional<Hit> hitAt(QPointF point) const;

    /// Where a result is in the content: its targets, or else its dots.
    std::vector<QRectF> boxesOf(std::size_t result) const;

    /// Every result that can be pointed at, once, in reading order.
    std::vector<std::size_t> results() const;
};

} // namespace layerbench
