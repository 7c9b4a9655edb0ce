#include "app/charts/data/chart_wording.h"
#include "app/charts/kinds/chart_kinds.h"
#include "app/charts/kinds/traces.h"
#include "app/charts/layout/series_keys.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace layerbench {
namespace {

/// More would take the plot's room, and hide its lines.
constexpr std::size_t mostCrossings = 4;

/// The entries that are drawn, by result.
using LinePoints = std::map<std::size_t, QPointF>;

/// Steps that multiply lie evenly on a logarithmic axis, and steps that add on a linear one.
bool growsByFactors(const std::vector<double>& steps)
{
    if (steps.size() < 3 || steps.front() <= 0 || steps.back() < 4 * steps.front())
        return false;
    const double middle = std::midpoint(steps[(steps.size() - 1) / 2], steps[steps.size() / 2]);
    return middle < std::midpoint(std::sqrt(steps.front() * steps.back()), std::midpoint(steps.front(), steps.back()));
}

AxisPlan sweptAxis(const ChartData& data)
{
    std::set<double> distinct;
    for (const Entry& entry : data.entries)
        distinct.insert(entry.x);
    const std::vector<double> steps(distinct.begin(), distinct.end());
    AxisPlan axis{.label = {data.axes}, .logarithmic = growsByFactors(steps)};
    constexpr double air = 0.04;
    const double low = steps.front();
    const double high = steps.back();
    axis.range = axis.logarithmic ? Range{low / std::pow(high / low, air), high * std::pow(high / low, air)}
                                  : Range{low - air * (high - low), high + air * (high - low)};
    if (constexpr std::size_t fewSteps = 24; steps.size() <= fewSteps)
        axis.label.ticks = steps;
    return axis;
}

AxisPlan measuredAxis(const ChartData& data, const std::vector<const Entry*>& entries, const LinePoints& points,
                      bool isAcrossLogarithmic)
{
    Range values;
    for (const auto& [result, point] : points)
        values.include(point.y());
    // A time in proportion to the size is straight only if both axes are of one kind.
    const bool suitsLog = deservesLogScale(values) || (isAcrossLogarithmic && values.high >= 4 * values.low);
    const AxisScale scale = data.options.scale;
    const bool logarithmic = scale == AxisScale::Automatic ? suitsLog : scale == AxisScale::Log;
    // On a busy machine, whiskers would flatten the lines. Beyond this, they run off the plot.
    const double reach = logarithmic ? 3 : 1.5;
    const Range widest{values.low / reach, values.high * reach};
    for (const Entry* entry : entries) {
        if (entry->spread && points.contains(entry->result)) {
            values.include(std::max(entry->spread->low, widest.low));
            values.include(std::min(entry->spread->high, widest.high));
        }
    }
    const Measure measure = data.options.measure;
    if (measure == Measure::SpeedUp)
        values.include(1);
    const QString& ownTitle = lineDataOf(data).throughputTitle;
    const bool hasOwnUnit = measure == Measure::Throughput && !ownTitle.isEmpty();
    return {{hasOwnUnit ? ownTitle : axisTitle(measure, data.isPerExample), measure},
            axisRange(values, logarithmic, !logarithmic, 0),
            logarithmic};
}

std::vector<const Crossing*> crossingsAmong(const ChartData& data, const LinePoints& points)
{
    std::vector<const Crossing*> crossings;
    for (const Crossing& each : lineDataOf(data).crossings) {
        if (points.contains(each.before.faster) && points.contains(each.before.slower) &&
            points.contains(each.after.faster) && points.contains(each.after.slower))
            crossings.push_back(&each);
    }
    return crossings;
}

QString linesCaption(const ChartData& data, const std::vector<const Entry*>& entries,
                     const std::vector<const Crossing*>& crossings)
{
    QStringList sentences{statisticText(data, Charts::tr("Points: %1."))};
    if (std::ranges::any_of(entries, [](const Entry* entry) { return entry->spread.has_value(); }))
        sentences << Charts::tr("Whiskers: 5th to 95th percentile of the samples.");
    if (!crossings.empty())
        sentences << Charts::tr("Shaded: the lead changes, with a winner on each side.");
    if (std::cmp_greater(lineDataOf(data).dashes.size(), lineDashes.size()))
        sentences << Charts::tr("Several lines share a colour. A filter tells them apart.");
    sentences << gapsText(entries) << data.note;
    sentences.removeAll(QString());

    QStringList lines;
    for (std::size_t index = 0; index < std::min(crossings.size(), mostCrossings); ++index) {
        const QString& sentence = crossings[index]->sentence;
        lines << (crossings.size() == 1 ? sentence
                                        : QStringLiteral("(%1) %2").arg(QString::number(index + 1), sentence));
    }
    if (crossings.size() > mostCrossings) {
        const auto unmarked = static_cast<int>(crossings.size() - mostCrossings);
        sentences << Charts::tr("%n more crossover(s) are not marked.", nullptr, unmarked);
    }
    lines << sentences.join(u' ');
    return lines.join(u'\n');
}

/// The drawn points of the line on which a result lies, by their place on the axis.
std::map<double, QPointF> lineThrough(const ChartData& data, const LinePoints& points, std::size_t result)
{
    std::map<double, QPointF> line;
    for (const Trace& trace : lineDataOf(data).traces) {
        if (std::ranges::none_of(trace.entries, [&](std::size_t each) { return data.entries[each].result == result; }))
            continue;
        for (const std::size_t entry : trace.entries) {
            if (const auto point = points.find(data.entries[entry].result); point != points.end())
                line.emplace(point->second.x(), point->second);
        }
    }
    return line;
}

/// Where the former leader's line first meets the new one's.
std::optional<QPointF> meetingOf(const ScatterPlot& plot, const ChartData& data, const LinePoints& points,
                                 const Crossing& crossing)
{
    const std::map<double, QPointF> former = lineThrough(data, points, crossing.before.faster);
    const std::map<double, QPointF> latter = lineThrough(data, points, crossing.after.faster);
    for (auto from = former.find(crossing.before.x); std::next(from) != former.end(); ++from) {
        const auto to = std::next(from);
        if (to->first > crossing.after.x || !latter.contains(from->first) || !latter.contains(to->first))
            continue;
        if (const std::optional<QPointF> meeting =
                plot.meetingOf({from->second, to->second}, {latter.at(from->first), latter.at(to->first)}))
            return meeting;
    }
    return std::nullopt;
}

void addCrossings(ScatterPlot& plot, const ChartFrame& frame, const ChartData& data, const LinePoints& points,
                  const std::vector<const Crossing*>& crossings)
{
    QColor shade = frame.theme().text;
    shade.setAlphaF(0.06F);
    for (std::size_t index = 0; index < std::min(crossings.size(), mostCrossings); ++index) {
        const Crossing& crossing = *crossings[index];
        plot.addSpan({crossing.before.x, crossing.after.x}, shade);
        const std::optional<QPointF> meeting = meetingOf(plot, data, points, crossing);
        constexpr int diamond = 3; // a ring would pass for the selection
        if (meeting)
            plot.addDot(*meeting, {.diameter = 19, .look = {frame.theme().text, diamond, true}});
        if (crossings.size() > 1) {
            plot.addNote(meeting.value_or(points.at(crossing.after.faster)), QStringLiteral("(%1)").arg(index + 1),
                         frame.type().small.inColor(frame.theme().text));
        }
    }
}

/// Contenders of one backend share its colour, so they take the dashes where nothing else needs them.
Qt::PenStyle dashOfSeries(const ChartData& data, std::size_t series)
{
    const auto isAlike = [&](const Series& other) { return other.look.color == data.series[series].look.color; };
    const auto earlier = std::ranges::count_if(std::span(data.series).first(series), isAlike);
    return lineDataOf(data).dashes.size() > 1 ? Qt::SolidLine : lineDashes.at(earlier % lineDashes.size());
}

/// Whether the dashes stand for something that the colours do not.
bool dashesTell(const ChartData& data)
{
    const qsizetype count = lineDataOf(data).dashes.size();
    return count > 1 && std::cmp_less_equal(count, lineDashes.size());
}

/// A result without a value breaks its line, so that nothing is drawn where nothing was measured.
void addTrace(ScatterPlot& plot, const ChartData& data, const Trace& trace, const LinePoints& points,
              const Theme& theme)
{
    const Qt::PenStyle dash =
        dashesTell(data) ? lineDashes.at(trace.dash) : dashOfSeries(data, data.entries[trace.entries.front()].series);
    const double diameter = trace.entries.size() > 100 ? 4 : trace.entries.size() > 24 ? 6 : 9;
    std::optional<QPointF> previous;
    for (const std::size_t index : trace.entries) {
        const Entry& entry = data.entries[index];
        const auto found = points.find(entry.result);
        if (found == points.end()) {
            previous.reset();
            continue;
        }
        const QPointF point = found->second;
        const Look look = lookOf(data, entry, PassMarks::On);
        const QColor ink = theme.legible(look).color;
        if (previous)
            plot.addGuide({*previous, point}, {ink, 1.8, dash});
        if (entry.spread)
            plot.addWhisker(point.x(), *entry.spread, {ink, 1});
        plot.addDot(point, {.diameter = diameter, .look = look, .result = entry.result, .filling = theme.background});
        previous = point;
    }
}

/// A line per contender along a swept value or the thread count.
void drawLines(ChartFrame& frame, const ChartData& data)
{
    if (!data.extra.has_value()) {
        frame.explain({}, Charts::tr(lineChart.withoutAxes));
        return;
    }
    const std::vector<const Entry*> entries = shownEntries(data, PassMarks::On);
    LinePoints points;
    for (const Entry* entry : entries) {
        if (const std::optional<double> value = data.valueOf(*entry, *data.options.statistic))
            points[entry->result] = {entry->x, *value};
    }
    ScatterPlan plan{.legend = seriesKeys(data, LegendKey::Symbol::Dot, frame.theme(), PassMarks::On),
                     .reading = readingText(data.options.measure)};
    if (points.empty()) {
        const QString why = Charts::tr("None of the results shown has this figure yet.");
        frame.explain(plan, nothingDrawnText(entries, why));
        return;
    }

    const QStringList& dashes = lineDataOf(data).dashes;
    for (std::size_t series = 0; series < data.series.size() && dashes.size() == 1; ++series)
        plan.legend[series].stroke = {data.series[series].look.color, 1.8, dashOfSeries(data, series)};
    for (qsizetype dash = 0; dash < dashes.size() && dashesTell(data); ++dash) {
        const Stroke stroke{frame.theme().muted, 1.8, lineDashes.at(dash)};
        plan.legend.push_back({dashes[dash], LegendKey::Symbol::Line, {}, stroke, true});
    }
    const std::vector<const Crossing*> crossings = crossingsAmong(data, points);
    plan.caption = linesCaption(data, entries, crossings);
    plan.x = sweptAxis(data);
    plan.y = measuredAxis(data, entries, points, plan.x.logarithmic);

    ScatterPlot plot = frame.layOut(plan);
    if (data.options.measure == Measure::SpeedUp)
        plot.addGuide({plan.x.range.low, 1, plan.x.range.high, 1}, {frame.theme().muted});
    for (const Trace& trace : lineDataOf(data).traces)
        addTrace(plot, data, trace, points, frame.theme());
    addCrossings(plot, frame, data, points, crossings);
}

} // namespace

const ChartKind lineChart{
    .name = "line",
    .title = QT_TRANSLATE_NOOP("Charts", "Line"),
    .usesStatistic = true,
    .usesMeasure = true,
    .usesScale = true,
    .axes = curveAxes,
    .withoutAxes = QT_TRANSLATE_NOOP("Charts", "A line needs results that differ in one number. Run a sweep, such as "
                                               "Dense(256)@{1..256*2}x768, or several thread counts."),
    .collect = collectLines,
    .draw = drawLines};

} // namespace layerbench
