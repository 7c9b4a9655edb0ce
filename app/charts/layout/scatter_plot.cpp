#include "app/charts/layout/scatter_plot.h"

#include <QTransform>

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

/// What a label's place costs. Its distance from the best end of its line adds up to 1.
constexpr double hiddenDotHarm = 8;
constexpr double shorterWordingHarm = 6;
constexpr double crossedGuideHarm = 2;

/// Liang and Barsky's clipping.
std::optional<QLineF> clipped(const QLineF& line, const QRectF& box)
{
    Range kept{0, 1};
    const auto keep = [&](double start, double step, Range allowed) {
        if (std::abs(step) < 1e-9)
            return allowed.contains(start);
        const double first = (allowed.low - start) / step;
        const double second = (allowed.high - start) / step;
        kept = {std::max(kept.low, std::min(first, second)), std::min(kept.high, std::max(first, second))};
        return kept.low < kept.high;
    };
    if (!keep(line.x1(), line.dx(), {box.left(), box.right()}) ||
        !keep(line.y1(), line.dy(), {box.top(), box.bottom()}))
        return std::nullopt;
    return QLineF(line.pointAt(kept.low), line.pointAt(kept.high));
}

} // namespace

ScatterPlot::ScatterPlot(Drawing& drawing, const QRectF& area, ValueScale x, ValueScale y) : m_drawing(drawing)
{
    drawing.plot = area;
    drawing.across = {x.range, x.logarithmic, area.left(), area.right()};
    drawing.scale = {y.range, y.logarithmic, area.bottom(), area.top()};
}

bool ScatterPlot::shows(QPointF point) const
{
    return xRange().contains(point.x()) && m_drawing.scale.range.contains(point.y());
}

void ScatterPlot::addDot(QPointF point, Dot dot)
{
    if (!shows(point))
        return;
    dot.center = pixel(point);
    dot.look = m_drawing.theme.legible(dot.look);
    m_drawing.content.dots.push_back(dot);
}

void ScatterPlot::addGuide(const QLineF& line, const Stroke& stroke)
{
    if (const std::optional<QLineF> part = visiblePart(line)) {
        m_drawing.content.guides.push_back({*part, stroke});
        m_guides.push_back(*part);
    }
}

void ScatterPlot::addLine(const QLineF& line, Stroke stroke, std::optional<std::size_t> result)
{
    if (const std::optional<QLineF> part = visiblePart(line)) {
        stroke.color = m_drawing.theme.legible({stroke.color}).color;
        m_drawing.content.lines.push_back({*part, {m_drawing.theme.background, stroke.width + 1.5}, result});
        m_drawing.content.lines.push_back({*part, stroke, result});
    }
}

void ScatterPlot::addWhisker(double x, Range values, const Stroke& stroke)
{
    addGuide({x, values.low, x, values.high}, stroke);
    const QPointF reach(3, 0);
    for (const double end : {values.low, values.high}) {
        if (shows({x, end}))
            m_drawing.content.guides.push_back({{pixel({x, end}) - reach, pixel({x, end}) + reach}, stroke});
    }
}

void ScatterPlot::addSpan(Range across, const QColor& color)
{
    QRectF span = m_drawing.plot;
    span.setLeft(std::max(span.left(), m_drawing.across->pixel(across.low)));
    span.setRight(std::min(span.right(), m_drawing.across->pixel(across.high)));
    // Spans of one extent would add up to a darker one.
    if (span.width() > 0 && std::ranges::count(m_drawing.content.panels, span, &Bar::box) == 0)
        m_drawing.content.panels.push_back({span, {color}});
}

void ScatterPlot::addNote(QPointF point, const QString& text, const TextStyle& style)
{
    if (!shows(point))
        return;
    std::optional<Text> best;
    double leastHarm = std::numeric_limits<double>::infinity();
    for (const double distance : {22, 36}) {
        for (const double angle : {90, 270, 135, 315, 45, 225, 180, 0}) {
            const Text note = style.centered(text, pixel(point) + QLineF::fromPolar(distance, angle).p2());
            if (const std::optional<double> harm = harmOf(note, {}); harm && *harm + distance / 4 < leastHarm) {
                leastHarm = *harm + distance / 4;
                best = note;
            }
        }
    }
    if (best)
        m_drawing.content.texts.push_back(*best);
}

bool ScatterPlot::addName(QPointF point, const QString& name, const TextStyle& style)
{
    if (!shows(point))
        return false;
    const double beside = style.widthOf(name) / 2 + 10;
    const double above = style.lineHeight() / 2 + 6;
    std::optional<Text> best;
    double leastHarm = std::numeric_limits<double>::infinity();
    for (const QPointF offset : {QPointF(beside, 0), QPointF(-beside, 0), QPointF(0, -above), QPointF(0, above)}) {
        const Text label = style.centered(name, pixel(point) + offset);
        if (std::ranges::any_of(m_drawing.content.dots, [&](const Dot& dot) { return label.covers(dot); }))
            continue;
        if (const std::optional<double> harm = harmOf(label, {}); harm && *harm < leastHarm) {
            leastHarm = *harm;
            best = label;
        }
    }
    if (best)
        m_drawing.content.texts.emplace_back(*best).backdrop = m_drawing.theme.background;
    return best.has_value();
}

std::optional<QPointF> ScatterPlot::meetingOf(const QLineF& first, const QLineF& second) const
{
    QPointF meeting;
    const QLineF drawn(pixel(first.p1()), pixel(first.p2()));
    if (drawn.intersects({pixel(second.p1()), pixel(second.p2())}, &meeting) != QLineF::BoundedIntersection)
        return std::nullopt;
    return QPointF(m_drawing.across->value(meeting.x()), m_drawing.scale.value(meeting.y()));
}

void ScatterPlot::addLabel(const QLineF& line, const QStringList& wordings, const TextStyle& style)
{
    const std::optional<QLineF> part = visiblePart(line);
    if (!part)
        return;
    // Results crowd under a level line, so its label sits on top. Slopes lie close together, so theirs are set into
    // them, as on a contour map.
    const bool isLevel = std::abs(part->dy()) < 1e-6;
    const QPointF lift(0, isLevel ? -style.lineHeight() / 2 - 1 : 0);
    constexpr int places = 24;
    constexpr double air = 8;

    std::optional<Text> best;
    double leastHarm = std::numeric_limits<double>::infinity();
    for (qsizetype wording = 0; wording < wordings.size(); ++wording) {
        const double reach = (style.widthOf(wordings[wording]) / 2 + air) / part->length();
        Text label = style.centered(wordings[wording], {});
        label.tilt = isLevel ? 0 : -part->angle();
        label.backdrop = m_drawing.theme.background;
        for (int place = 0; place <= places && reach <= 0.5; ++place) {
            const double share = static_cast<double>(place) / places;
            const double preference = shorterWordingHarm * static_cast<double>(wording) + share;
            if (preference >= leastHarm)
                break;
            label.box.moveCenter(part->pointAt(std::lerp(reach, 1 - reach, isLevel ? 1 - share : share)) + lift);
            if (const std::optional<double> harm = harmOf(label, *part); harm && *harm + preference < leastHarm) {
                leastHarm = *harm + preference;
                best = label;
            }
        }
    }
    if (!best)
        return;
    // A label must never wipe out a result.
    if (std::ranges::any_of(m_drawing.content.dots, [&](const Dot& dot) { return best->covers(dot); }))
        best->backdrop = QColor();
    m_drawing.content.texts.push_back(*best);
}

QPointF ScatterPlot::pixel(QPointF point) const
{
    return {m_drawing.across->pixel(point.x()), m_drawing.scale.pixel(point.y())};
}

std::optional<QLineF> ScatterPlot::visiblePart(const QLineF& line) const
{
    return clipped({pixel(line.p1()), pixel(line.p2())}, m_drawing.plot);
}

/// Nothing where the label would leave the plot or run into another.
std::optional<double> ScatterPlot::harmOf(const Text& label, const QLineF& ownLine) const
{
    Text padded = label;
    padded.box.adjust(-6, 0, 6, 0);
    const QPolygonF outline = padded.outline();
    const auto overlaps = [&](const Text& other) { return outline.intersects(other.outline()); };
    if (!m_drawing.plot.contains(label.outline().boundingRect()) ||
        std::ranges::any_of(m_drawing.content.texts, overlaps))
        return std::nullopt;

    const QTransform untilt = label.placement().inverted();
    const QRectF box = label.box.translated(-label.box.center());
    const auto crosses = [&](const QLineF& guide) { return guide != ownLine && clipped(untilt.map(guide), box); };
    const auto dots = std::ranges::count_if(m_drawing.content.dots, [&](const Dot& dot) { return label.covers(dot); });
    return hiddenDotHarm * static_cast<double>(dots) +
           crossedGuideHarm * static_cast<double>(std::ranges::count_if(m_guides, crosses));
}

} // namespace layerbench
