/// Takes marks by their values on two axes of numbers.
#pragma once

#include "app/charts/layout/typesetter.h"

namespace layerbench {

/// Points and lines are given in the units of the axes. What lies outside their ranges is left out.
class ScatterPlot
{
public:
    /// Gives the drawing its plot, and both scales stretched over it.
    ScatterPlot(Drawing& drawing, const QRectF& area, ValueScale x, ValueScale y);

    Range xRange() const { return m_drawing.across->range; }
    bool shows(QPointF point) const;

    void addDot(QPointF point, Dot dot);
    /// Straight on the page, and behind the dots.
    void addGuide(const QLineF& line, const Stroke& stroke);
    /// Likewise in front of them, with a rim that sets it off from dots of its own colour.
    void addLine(const QLineF& line, Stroke stroke, std::optional<std::size_t> result);
    void addWhisker(double x, Range values, const Stroke& stroke);
    /// From the plot's top to its foot, behind all else.
    void addSpan(Range across, const QColor& color);
    /// A word near a point, clear of the others.
    void addNote(QPointF point, const QString& text, const TextStyle& style);

    /// A name right beside a point. False where it would hide a dot or run into other text.
    bool addName(QPointF point, const QString& name, const TextStyle& style);
    /// Where two lines cross as they are drawn.
    std::optional<QPointF> meetingOf(const QLineF& first, const QLineF& second) const;

    /// Writes one of `wordings` along a guide, where it hides least; the earlier the better. Call it once the dots and
    /// guides are in place. A guide without room for any of them stays unnamed.
    void addLabel(const QLineF& line, const QStringList& wordings, const TextStyle& style);

private:
    QPointF pixel(QPointF point) const;
    std::optional<QLineF> visiblePart(const QLineF& line) const;
    std::optional<double> harmOf(const Text& label, const QLineF& ownLine) const;

    Drawing& m_drawing;
    std::vector<QLineF> m_guides;
};

} // namespace layerbench
