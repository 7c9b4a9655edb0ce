#include "app/charts/value_axis.h"

#include "app/charts/chart_wording.h"
#include "app/charts/ticks.h"

#include <algorithm>

namespace layerbench {
namespace {

constexpr double majorTick = 5;
constexpr double minorTick = 2.5;
constexpr double labelGap = 8;
constexpr int mostTicks = 10;

TextBlock uprightTitle(const ValueScale& scale, Measure measure, double length, const TextStyle& style)
{
    return style.wrap(axisTitle(measure, scale.logarithmic), std::max(length, 8 * style.lineHeight()));
}

double widestLabel(const std::vector<Tick>& ticks, const TextStyle& style)
{
    double widest = 0;
    for (const Tick& tick : ticks)
        widest = std::max(widest, style.widthOf(tick.label));
    return widest;
}

void addSpines(Drawing& drawing)
{
    const QRectF& plot = drawing.plot;
    // Qt 6.4 would draw a QChart's own outline around the whole chart, instead of around a fixed plot area.
    for (const QPointF end : {plot.topLeft(), plot.bottomRight()}) {
        drawing.surround.guides.push_back({{plot.topRight(), end}, {drawing.theme.grid}});
        drawing.surround.lines.push_back({{plot.bottomLeft(), end}, {drawing.theme.muted}});
    }
}

/// As many ticks as leave every label clear of the one before.
std::vector<Tick> fittingTicks(const Drawing& drawing, Measure measure, const TextStyle& style)
{
    const ValueScale& scale = drawing.scale;
    for (int limit = mostTicks;; --limit) {
        std::vector<Tick> ticks = makeTicks(scale.range, scale.logarithmic, measure, limit);
        const double pitch = drawing.horizontal ? widestLabel(ticks, style) + 20 : style.lineHeight() * 1.6;
        std::optional<double> previous;
        bool crowded = false;
        for (Tick& tick : ticks) {
            if (tick.label.isEmpty())
                continue;
            const double pixel = scale.pixel(tick.value);
            if (previous && std::abs(pixel - *previous) < pitch) {
                crowded = true;
                tick.label.clear();
            } else {
                previous = pixel;
            }
        }
        if (!crowded || limit <= 3)
            return ticks;
    }
}

} // namespace

double uprightAxisWidth(const ValueScale& scale, Measure measure, double length, const TextStyle& style)
{
    double widest = 0;
    for (int limit = 3; limit <= mostTicks; ++limit)
        widest = std::max(widest, widestLabel(makeTicks(scale.range, scale.logarithmic, measure, limit), style));
    return uprightTitle(scale, measure, length, style).size.height() + widest + 2 * labelGap;
}

double horizontalAxisHeight(const TextStyle& style)
{
    return 2 * style.lineHeight() + labelGap + 1;
}

void addUprightAxis(Drawing& drawing, Measure measure, double left, double length, const TextStyle& style)
{
    const QRectF& plot = drawing.plot;
    Marks& marks = drawing.surround;
    const Stroke stroke{drawing.theme.muted};
    addSpines(drawing);
    for (const Tick& tick : fittingTicks(drawing, measure, style)) {
        const double y = drawing.scale.pixel(tick.value);
        const bool major = !tick.label.isEmpty();
        marks.lines.push_back({{plot.left() - (major ? majorTick : minorTick), y, plot.left(), y}, stroke});
        if (!major)
            continue;
        drawing.gridValues.push_back(tick.value);
        marks.texts.push_back(style.centered(tick.label, {plot.left() - labelGap - style.widthOf(tick.label) / 2, y}));
    }
    for (const QString& line : uprightTitle(drawing.scale, measure, length, style).lines) {
        marks.texts.push_back(style.centered(line, {left + style.lineHeight() / 2, plot.center().y()}, true));
        left += style.lineHeight();
    }
}

void addHorizontalAxis(Drawing& drawing, Measure measure, bool alsoOnTop, const TextStyle& style)
{
    const QRectF& plot = drawing.plot;
    Marks& marks = drawing.surround;
    const Stroke stroke{drawing.theme.muted};
    addSpines(drawing);
    const double labelOffset = majorTick + 1 + style.lineHeight() / 2;
    for (const Tick& tick : fittingTicks(drawing, measure, style)) {
        const double x = drawing.scale.pixel(tick.value);
        const bool major = !tick.label.isEmpty();
        marks.lines.push_back({{x, plot.bottom(), x, plot.bottom() + (major ? majorTick : minorTick)}, stroke});
        if (!major)
            continue;
        drawing.gridValues.push_back(tick.value);
        const double reach = style.widthOf(tick.label) / 2 + 1;
        const double center = std::max(reach, std::min(x, drawing.size.width() - reach));
        marks.texts.push_back(style.centered(tick.label, {center, plot.bottom() + labelOffset}));
        if (alsoOnTop)
            marks.texts.push_back(style.centered(tick.label, {center, plot.top() - style.lineHeight() / 2 - 2}));
    }
    const QPointF titleCenter(plot.center().x(), plot.bottom() + labelOffset + style.lineHeight() + 2);
    marks.texts.push_back(style.centered(axisTitle(measure, drawing.scale.logarithmic), titleCenter));
}

} // namespace layerbench
