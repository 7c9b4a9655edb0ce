/// Takes marks by lane and value, whichever way the chart is turned.
#pragma once

#include "app/charts/layout/category_axis.h"

namespace layerbench {

class Plot
{
public:
    Plot(Drawing& drawing, std::vector<Lane> lanes, TextStyle small);

    const ValueScale& scale() const { return m_drawing.scale; }
    const Theme& theme() const { return m_drawing.theme; }
    bool isHorizontal() const { return m_drawing.horizontal; }
    Lane lane(std::size_t category) const { return m_lanes.at(category); }

    /// All of these leave out what the zoom hides.
    void addDot(double across, double value, Dot dot);
    void addBar(Lane lane, double value, const Look& look);
    /// A part of a stacked bar, which stands for the entry.
    void addSegment(Lane lane, Range values, const Look& look, const Entry& entry);
    /// Text on the middle of some segments, if it fits them.
    void addSpanLabel(Lane lane, Range values, const QString& text);
    void addLineAcross(Lane lane, double value, const Stroke& stroke);
    void addWhisker(Lane lane, Range values);
    /// Behind the dots, and in their colour. It has no cap where it is cut off: at the axis's ends, or at `farthest`.
    void addInterval(Lane lane, Range values, double farthest, const Look& look);
    /// Without the outliers.
    void addBox(Lane lane, const BoxFigures& figures, const Look& look);
    /// A line through all lanes, behind the marks.
    void addGuide(double value);
    /// Text just beyond a value, if it fits the lane and the plot. A value under the zoom has it at the foot.
    void addValueLabel(Lane lane, double value, const QString& text);
    /// Text at the far end of a lane, where it cannot be taken for the value of a mark.
    void addEndLabel(Lane lane, const QString& text);

    /// Says at the foot of a lane why it has no value, in the first of the `wordings` that fits, or else the last.
    void addGap(Lane lane, const QStringList& wordings, bool failed);
    /// Lets a whole lane stand for an entry.
    void addTarget(Lane lane, const Entry& entry);

private:
    QPointF point(double across, double pixel) const;
    QRectF box(Lane lane, double fromPixel, double toPixel) const;
    void addStem(std::vector<Line>& lines, double across, Range values, const Stroke& stroke) const;
    QLineF lineAcross(Lane lane, double value) const;
    double clampedPixel(double value) const;

    Drawing& m_drawing;
    std::vector<Lane> m_lanes;
    TextStyle m_small;
};

} // namespace layerbench
