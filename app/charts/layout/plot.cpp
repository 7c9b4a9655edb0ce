#include "app/charts/layout/plot.h"

#include <algorithm>
#include <cmath>

namespace layerbench {

Plot::Plot(Drawing& drawing, std::vector<Band> bands, const TextStyle& small)
    : m_drawing(drawing), m_bands(std::move(bands)), m_style(small.inColor(theme().text))
{
}

void Plot::addGuide(double value)
{
    if (!scale().range.contains(value))
        return;
    const QRectF& area = m_drawing.plot;
    double from = isHorizontal() ? area.top() : area.left();
    const double to = isHorizontal() ? area.bottom() + m_drawing.overflow : area.right();
    const double pixel = scale().pixel(value);
    const auto addUpTo = [&](double end) {
        m_drawing.content.guides.push_back({{point(from, pixel), point(end, pixel)}, {theme().muted}});
    };
    // It pauses at the panels of headings.
    for (const Bar& panel : isHorizontal() ? m_drawing.content.panels : std::vector<Bar>()) {
        addUpTo(panel.box.top());
        from = panel.box.bottom();
    }
    addUpTo(to);
}

void Plot::addDot(double across, double value, Dot dot)
{
    if (!scale().range.contains(value))
        return;
    dot.center = point(across, scale().pixel(value));
    dot.look = theme().legible(dot.look);
    m_drawing.content.dots.push_back(dot);
}

void Plot::addBar(Band band, double base, double value, const Look& look)
{
    if (std::max(base, value) <= scale().range.low || std::min(base, value) >= scale().range.high)
        return;
    // However small beside the others, a bar must not pass for a missing one.
    const double foot = clampedPixel(base);
    const double length = std::max(1.5, std::abs(clampedPixel(value) - foot));
    const double tip = foot + (isHorizontal() == (value >= base) ? length : -length);
    m_drawing.content.bars.push_back({box(band, foot, tip), theme().legible(look)});
}

void Plot::addJoin(QPointF from, QPointF to, const Stroke& stroke, std::size_t result)
{
    const QLineF line(point(from.x(), scale().pixel(from.y())), point(to.x(), scale().pixel(to.y())));
    m_drawing.content.guides.push_back({line, stroke, result});
}

void Plot::addSegment(Band band, Range values, const Look& look, const Entry& entry)
{
    const double from = clampedPixel(values.low);
    const double to = clampedPixel(values.high);
    if (from == to)
        return;
    const double gap = std::abs(to - from) > 3 ? std::copysign(1.0, to - from) : 0;
    m_drawing.content.bars.push_back({box(band, from, to - gap), theme().legible(look)});
    m_drawing.targets.push_back({box(band, from, to), entry.result});
}

void Plot::addSpanLabel(Band band, Range values, const QString& text)
{
    const double from = clampedPixel(values.low);
    const double to = clampedPixel(values.high);
    if (m_style.widthOf(text) + 8 <= std::abs(to - from))
        addLabel(m_style.centered(text, point(band.center, (from + to) / 2)));
}

void Plot::addLineAcross(Band band, double value, const Stroke& stroke)
{
    if (scale().range.contains(value))
        m_drawing.content.lines.push_back({lineAcross(band, value), stroke});
}

void Plot::addWhisker(Band band, Range values)
{
    const Stroke stroke{theme().text};
    addStem(m_drawing.content.lines, band.center, values, stroke);
    addLineAcross(band, values.low, stroke);
    addLineAcross(band, values.high, stroke);
}

void Plot::addInterval(Band band, Range values, double farthest, const Look& look)
{
    const Stroke stroke{theme().legible(look).color, 1.2};
    addStem(m_drawing.content.guides, band.center, {values.low, std::min(values.high, farthest)}, stroke);
    for (const double end : {values.low, values.high}) {
        if (end <= farthest && scale().range.contains(end))
            m_drawing.content.guides.push_back({lineAcross(band, end), stroke});
    }
}

void Plot::addBox(Band band, const BoxFigures& figures, const Look& look)
{
    addInterval({band.center, band.thickness / 2}, figures.whiskers, figures.whiskers.high, look);
    if (figures.quartiles.high < scale().range.low || figures.quartiles.low > scale().range.high)
        return;
    // Among times that span decades a box is a sliver. It must still show its colour, which the median would cover.
    constexpr double thinnest = 4;
    const double from = clampedPixel(figures.quartiles.low);
    const double to = clampedPixel(figures.quartiles.high);
    const double reach = std::max(thinnest, std::abs(to - from)) / 2;
    Look fill = theme().legible(look);
    if (reach <= thinnest)
        fill.motif = 0;
    m_drawing.content.bars.push_back({box(band, (from + to) / 2 - reach, (from + to) / 2 + reach), fill});
    if (std::abs(to - from) > thinnest)
        addLineAcross(band, figures.median, {theme().text, 1.5});
}

void Plot::addValueLabel(Band band, double value, const QString& text)
{
    if (value > scale().range.high)
        return;
    const double width = m_style.widthOf(text);
    const double offset = isHorizontal() ? width / 2 + 5 : -m_style.lineHeight() / 2 - 2;
    const Text label = m_style.centered(text, point(band.center, clampedPixel(value) + offset));
    const bool fits = isHorizontal() ? label.box.right() <= m_drawing.plot.right() + 1
                                     : width <= band.thickness && label.box.top() >= m_drawing.plot.top() - 6;
    if (fits)
        addLabel(label);
}

void Plot::addEndLabel(Band band, const QString& text)
{
    const double offset = isHorizontal() ? -m_style.widthOf(text) / 2 - 3 : m_style.lineHeight() / 2 + 1;
    addLabel(m_style.centered(text, point(band.center, scale().end + offset)));
}

void Plot::addGap(Band band, const QStringList& wordings, bool failed)
{
    const TextStyle style = m_style.inColor(failed ? theme().alarm : theme().muted);
    const QString& text = *std::find_if(wordings.begin(), wordings.end() - 1, [&](const QString& wording) {
        return style.widthOf(wording) + 10 <= std::abs(scale().end - scale().start);
    });
    const double width = style.widthOf(text);
    const bool turned = !isHorizontal() && width > band.thickness;
    const double offset = (isHorizontal() || turned ? width : style.lineHeight()) / 2 + 5;
    const QPointF center = point(band.center, scale().start + (isHorizontal() ? offset : -offset));
    addLabel(style.centered(text, center, turned));
}

void Plot::addTarget(Band band, const Entry& entry)
{
    m_drawing.targets.push_back({box(band, scale().start, scale().end), entry.result});
}

void Plot::addLabel(const Text& label)
{
    if (!label.text.isEmpty())
        m_drawing.content.texts.emplace_back(label).backdrop = theme().background;
}

QPointF Plot::point(double across, double pixel) const
{
    return isHorizontal() ? QPointF(pixel, across) : QPointF(across, pixel);
}

QRectF Plot::box(Band band, double fromPixel, double toPixel) const
{
    const double reach = band.thickness / 2;
    return QRectF(point(band.center - reach, fromPixel), point(band.center + reach, toPixel)).normalized();
}

void Plot::addStem(std::vector<Line>& lines, double across, Range values, const Stroke& stroke) const
{
    if (values.high >= scale().range.low && values.low <= scale().range.high)
        lines.push_back({{point(across, clampedPixel(values.low)), point(across, clampedPixel(values.high))}, stroke});
}

QLineF Plot::lineAcross(Band band, double value) const
{
    const double pixel = scale().pixel(value);
    return {point(band.center - band.thickness / 2, pixel), point(band.center + band.thickness / 2, pixel)};
}

double Plot::clampedPixel(double value) const
{
    return scale().pixel(std::clamp(value, scale().range.low, scale().range.high));
}

} // namespace layerbench
