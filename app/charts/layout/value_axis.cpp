#include "app/charts/layout/value_axis.h"

#include "app/charts/data/chart_wording.h"
#include "app/charts/data/ticks.h"
#include "core/catalog/syntax/sweep_range.h"

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

constexpr double majorTick = 5;
constexpr double minorTick = 2.5;
constexpr double labelGap = 8;
constexpr int mostTicks = 10;

QString titleOf(const AxisLabel& label, const ValueScale& scale)
{
    return scale.logarithmic && !label.title.isEmpty() && !label.isUsersOwn
               ? Charts::tr("%1 (log scale)").arg(label.title)
               : label.title;
}

TextBlock uprightTitle(const ValueScale& scale, const AxisLabel& label, double length, const TextStyle& style)
{
    const double room = std::max(length + style.lineHeight(), 6 * style.lineHeight());
    QString title = titleOf(label, scale);
    // Wrapping suits case text, and would break after the bracket.
    if (style.widthOf(title) > room)
        title.replace(QStringLiteral(" ("), QStringLiteral("\n("));
    return style.wrap(title, room);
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

/// The label's own, while two of them are in view.
std::vector<Tick> ticksFor(const ValueScale& scale, const AxisLabel& label, int limit)
{
    if (label.namedTicks)
        return label.namedTicks(scale.range, limit);
    std::vector<Tick> ticks;
    for (const double value : label.ticks) {
        if (scale.range.contains(value))
            ticks.push_back({value, QString::fromStdString(sweepNumberText(value))});
    }
    return ticks.size() > 1 ? ticks : makeTicks(scale.range, scale.logarithmic, label.unit, limit);
}

/// The nearest place to `x` at which centred text stays on the page.
double withinPage(const Drawing& drawing, const QString& text, double x, const TextStyle& style)
{
    const double reach = style.widthOf(text) / 2 + 3;
    return std::max(reach, std::min(x, drawing.size.width() - reach));
}

/// As many ticks as leave every label clear of the one before. It takes two labels to read a scale.
std::vector<Tick> fittingTicks(const Drawing& drawing, const ValueScale& scale, const AxisLabel& label, bool horizontal,
                               const TextStyle& style)
{
    std::vector<Tick> readable;
    for (int limit = mostTicks;; --limit) {
        std::vector<Tick> ticks = ticksFor(scale, label, limit);
        const double pitch = horizontal ? widestLabel(ticks, style) + 20 : style.lineHeight() * 1.6;
        std::optional<double> previous;
        bool crowded = false;
        for (Tick& tick : ticks) {
            if (tick.label.isEmpty())
                continue;
            const double exact = scale.pixel(tick.value);
            // A long label at the page's edge is moved towards its neighbour. The gap allows for a little of that.
            const double moved = horizontal ? withinPage(drawing, tick.label, exact, style) : exact;
            const double pixel = std::abs(moved - exact) > 10 ? moved : exact;
            if (previous && std::abs(pixel - *previous) < pitch) {
                crowded = true;
                tick.label.clear();
            } else {
                previous = pixel;
            }
        }
        if (readable.empty() || labelCount(ticks) >= 2)
            readable = std::move(ticks);
        if (!crowded || limit <= 3)
            return readable;
    }
}

/// Row 0 is that of the ticks' labels, and row 1 that of the title.
void addTextUnder(Drawing& drawing, const QString& text, double x, int row, const TextStyle& style)
{
    const double y = drawing.plot.bottom() + majorTick + 1 + style.lineHeight() / 2 + row * (style.lineHeight() + 2);
    drawing.surround.texts.push_back(style.centered(text, {withinPage(drawing, text, x, style), y}));
}

/// Returns the ticks that have a label.
std::vector<Tick> addTicksUnder(Drawing& drawing, const ValueScale& scale, const AxisLabel& label,
                                const TextStyle& style)
{
    const double foot = drawing.plot.bottom();
    std::vector<Tick> labelled;
    for (const Tick& tick : fittingTicks(drawing, scale, label, true, style)) {
        const double x = scale.pixel(tick.value);
        const bool major = !tick.label.isEmpty();
        drawing.surround.lines.push_back({{x, foot, x, foot + (major ? majorTick : minorTick)}, {drawing.theme.muted}});
        if (!major)
            continue;
        addTextUnder(drawing, tick.label, x, 0, style);
        labelled.push_back(tick);
    }
    if (!label.title.isEmpty())
        addTextUnder(drawing, titleOf(label, scale), drawing.plot.center().x(), 1, style);
    return labelled;
}

} // namespace

double uprightAxisWidth(const ValueScale& scale, const AxisLabel& label, double length, const TextStyle& style)
{
    double widest = 0;
    for (int limit = 3; limit <= mostTicks; ++limit)
        widest = std::max(widest, widestLabel(makeTicks(scale.range, scale.logarithmic, label.unit, limit), style));
    return uprightTitle(scale, label, length, style).size.height() + widest + 2 * labelGap;
}

double horizontalAxisHeight(const TextStyle& style)
{
    return 2 * style.lineHeight() + labelGap + 1;
}

void addUprightAxis(Drawing& drawing, const AxisLabel& label, double left, double length, const TextStyle& style)
{
    const QRectF& plot = drawing.plot;
    Marks& marks = drawing.surround;
    const Stroke stroke{drawing.theme.muted};
    addSpines(drawing);
    for (const Tick& tick : fittingTicks(drawing, drawing.scale, label, false, style)) {
        const double y = drawing.scale.pixel(tick.value);
        const bool major = !tick.label.isEmpty();
        marks.lines.push_back({{plot.left() - (major ? majorTick : minorTick), y, plot.left(), y}, stroke});
        if (!major)
            continue;
        drawing.gridValues.push_back(tick.value);
        marks.texts.push_back(style.centered(tick.label, {plot.left() - labelGap - style.widthOf(tick.label) / 2, y}));
    }
    // A title longer than a low plot reaches down beside the labels, and not up into the legend.
    const TextBlock title = uprightTitle(drawing.scale, label, length, style);
    const double middle = std::max(plot.center().y(), plot.top() - labelGap + title.size.width() / 2);
    for (const QString& line : title.lines) {
        marks.texts.push_back(style.centered(line, {left + style.lineHeight() / 2, middle}, true));
        left += style.lineHeight();
    }
}

void addHorizontalAxis(Drawing& drawing, const AxisLabel& label, bool alsoOnTop, const TextStyle& style)
{
    addSpines(drawing);
    for (const Tick& tick : addTicksUnder(drawing, drawing.scale, label, style)) {
        drawing.gridValues.push_back(tick.value);
        if (!alsoOnTop)
            continue;
        const double x = withinPage(drawing, tick.label, drawing.scale.pixel(tick.value), style);
        drawing.surround.texts.push_back(
            style.centered(tick.label, {x, drawing.plot.top() - style.lineHeight() / 2 - 2}));
    }
}

void addAcrossAxis(Drawing& drawing, const AxisLabel& label, const TextStyle& style)
{
    for (const Tick& tick : addTicksUnder(drawing, *drawing.across, label, style)) {
        const double x = drawing.across->pixel(tick.value);
        drawing.content.guides.push_back({{x, drawing.plot.top(), x, drawing.plot.bottom()}, {drawing.theme.grid}});
    }
}

void addRoundAxis(Drawing& drawing, const AxisLabel& label, const TextStyle& style)
{
    const ValueScale& scale = *drawing.across;
    const QRectF& plot = drawing.plot;
    const int last = static_cast<int>(std::ceil(scale.range.high));
    const double roundWidth = scale.pixel(1) - scale.pixel(0);
    const QString named = Charts::tr("Round %1");
    const bool isNamed = label.title.isEmpty() && style.widthOf(named.arg(last)) + labelGap <= roundWidth;
    const int stride = static_cast<int>(std::ceil((style.widthOf(QString::number(last)) + labelGap) / roundWidth));

    for (int round = static_cast<int>(scale.range.low) + 1; round <= last; ++round) {
        const double from = std::max(scale.pixel(round - 1), plot.left());
        const double to = std::min(scale.pixel(round), plot.right());
        if (round < last && roundWidth >= labelGap) {
            const Stroke stroke{blend(drawing.theme.muted, drawing.theme.background, 0.4F)};
            drawing.content.guides.push_back({{to, plot.top(), to, plot.bottom() + majorTick}, stroke});
        }
        const QString text = isNamed ? named.arg(round) : QString::number(round);
        const bool isCutShort = to - from < std::min(style.widthOf(text), roundWidth - 1);
        if (round % stride == 0 && !isCutShort)
            addTextUnder(drawing, text, (from + to) / 2, 0, style);
    }
    if (!label.title.isEmpty())
        addTextUnder(drawing, label.title, plot.center().x(), 1, style);
}

} // namespace layerbench
