/// Takes marks by band and value, whichever way the chart is turned.
#pragma once

#include "app/charts/data/ranked_samples.h"
#include "app/charts/layout/category_axis.h"

namespace layerbench {

class Plot
{
public:
    Plot(Drawing& drawing, std::vector<Band> bands, const TextStyle& small);

    const ValueScale& scale() const { return m_drawing.scale; }
    const Theme& theme() const { return m_drawing.theme; }
    bool isHorizontal() const { return m_drawing.horizontal; }
    Band band(std::size_t category) const { return m_bands.at(category); }

    /// All of these leave out what the zoom hides.
    void addDot(double across, double value, Dot dot);
    /// From `base`, which may be above the value.
    void addBar(Band band, double base, double value, const Look& look);
    /// A line behind the dots. Each end is a place across the bands, and a value.
    void addJoin(QPointF from, QPointF to, const Stroke& stroke, std::size_t result);
    /// A part of a stacked bar, which stands for the entry.
    void addSegment(Band band, Range values, const Look& look, const Entry& entry);
    /// Text on the middle of some segments, if it fits them.
    void addSpanLabel(Band band, Range values, const QString& text);
    void addLineAcross(Band band, double value, const Stroke& stroke);
    void addWhisker(Band band, Range values);
    /// Behind the dots, and in their colour. It has no cap where it is cut off: at the axis's ends, or at `farthest`.
    void addInterval(Band band, Range values, double farthest, const Look& look);
    /// Without the outliers.
    void addBox(Band band, const BoxFigures& figures, const Look& look);
    /// A line through all bands, behind the marks.
    void addGuide(double value);
    /// Text just beyond a value, if it fits the band and the plot. A value under the zoom has it at the foot.
    void addValueLabel(Band band, double value, const QString& text);
    /// Text at the far end of a band, where it cannot be taken for the value of a mark.
    void addEndLabel(Band band, const QString& text);

    /// Says at the foot of a band why it has no value, in the first of the `wordings` that fits, or else the last.
    void addGap(Band band, const QStringList& wordings, bool failed);
    /// Lets a whole band stand for an entry.
    void addTarget(Band band, const Entry& entry);

private:
    void addLabel(const Text& label);
    QPointF point(double across, double pixel) const;
    QRectF box(Band band, double fromPixel, double toPixel) const;
    void addStem(std::vector<Line>& lines, double across, Range values, const Stroke& stroke) const;
    QLineF lineAcross(Band band, double value) const;
    double clampedPixel(double value) const;

    Drawing& m_drawing;
    std::vector<Band> m_bands;
    TextStyle m_style;
};

} // namespace layerbench
