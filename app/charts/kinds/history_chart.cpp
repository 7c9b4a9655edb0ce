#include "app/charts/data/chart_wording.h"
#include "app/charts/data/history_ticks.h"
#include "app/charts/kinds/history_data.h"
#include "app/charts/layout/series_keys.h"
#include "core/history/history_text.h"

#include <algorithm>

namespace layerbench {
namespace {

AxisPlan placesAxis(const ChartData& data, const HistoryChartData& own)
{
    Range places;
    for (const Entry& entry : data.entries)
        places.include(entry.x);
    const double air = places.high > places.low ? 0.04 * (places.high - places.low) : 0.9;
    AxisPlan axis{{own.axisTitle}, {places.low - air, places.high + air}};
    axis.label.namedTicks = [names = own.placeNames](Range range, int limit) {
        return names.empty() ? dateTicks(range, limit) : nameTicks(names, range, limit);
    };
    return axis;
}

/// The time that is drawn as 1.
double unitOfTrace(const HistoryChartData& own, std::size_t series)
{
    return own.isRelative ? own.traces[series].firstLevel.value_or(1) : 1;
}

AxisPlan timesAxis(const ChartData& data, const HistoryChartData& own, Range values)
{
    // On a logarithmic axis, equal ratios make equal steps.
    const AxisScale scale = data.options.scale;
    const bool logarithmic = scale == AxisScale::Automatic ? values.high >= 4 * values.low : scale == AxisScale::Log;
    const AxisLabel label = own.isRelative ? AxisLabel{Charts::tr("Time relative to the start"), Measure::SpeedUp}
                                           : AxisLabel{axisTitle(Measure::Time, data.isPerExample), Measure::Time};
    constexpr double roomForNotes = 0.1;
    return {label, axisRange(values, logarithmic, false, roomForNotes), logarithmic};
}

Stroke failureStroke(const Theme& theme)
{
    return {theme.alarm, 1, Qt::DotLine};
}

/// A result without a time breaks its line, and a fault is marked from the plot's top to its foot.
void addRuns(ScatterPlot& plot, const ChartData& data, std::size_t series, Range height, const Theme& theme)
{
    const auto& own = std::any_cast<const HistoryChartData&>(data.extra);
    const std::vector<std::size_t>& entries = own.traces[series].entries;
    const Stroke join{blend(theme.legible(data.series[series].look).color, theme.background, 0.6F)};
    const double diameter = entries.size() > 150 ? 3 : entries.size() > 40 ? 5 : 7;
    std::optional<QPointF> previous;
    for (const std::size_t index : entries) {
        const Entry& entry = data.entries[index];
        if (entry.failed)
            plot.addGuide({entry.x, height.low, entry.x, height.high}, failureStroke(theme));
        if (!entry.values) {
            previous.reset();
            continue;
        }
        const QPointF point(entry.x, entry.values->typical() / unitOfTrace(own, series));
        if (previous)
            plot.addGuide({*previous, point}, join);
        plot.addDot(point, {.diameter = diameter, .look = lookOf(data, entry, PassMarks::Off), .result = entry.result});
        previous = point;
    }
}

void addLevels(ScatterPlot& plot, const ChartData& data, std::size_t series)
{
    const auto& own = std::any_cast<const HistoryChartData&>(data.extra);
    const HistoryTrace& trace = own.traces[series];
    Range timed;
    for (const std::size_t index : trace.entries) {
        if (data.entries[index].values)
            timed.include(data.entries[index].x);
    }
    if (!trace.firstLevel || timed.low >= timed.high)
        return;
    const double unit = unitOfTrace(own, series);
    const QColor& color = data.series[series].look.color;
    QPointF start(timed.low, *trace.firstLevel / unit);
    for (const LevelStep& step : trace.steps) {
        const Entry& entry = data.entries[trace.entries[step.at]];
        const QPointF foot(entry.x, start.y());
        plot.addLine({start, foot}, {color, 2}, std::nullopt);
        start = {entry.x, step.after / unit};
        plot.addLine({foot, start}, {color, 2, step.isConfirmed ? Qt::SolidLine : Qt::DotLine}, entry.result);
    }
    if (start.x() < timed.high && (trace.steps.empty() || trace.steps.back().isConfirmed))
        plot.addLine({start, {timed.high, start.y()}}, {color, 2}, std::nullopt);
}

/// Beside the riser, where there is room.
void nameSteps(ScatterPlot& plot, const ChartData& data, std::size_t series, const TextStyle& style)
{
    constexpr std::size_t mostNames = 8;
    const auto& own = std::any_cast<const HistoryChartData&>(data.extra);
    const HistoryTrace& trace = own.traces[series];
    for (const LevelStep& step : std::span(trace.steps).last(std::min(mostNames, trace.steps.size()))) {
        for (const double share : {0.8, 0.6, 1.0, 0.4, 0.2, 1.2, 1.4}) {
            const double rise = step.ratio() > 1 ? share : 1 - share;
            const QPointF point(data.entries[trace.entries[step.at]].x,
                                step.before * std::pow(step.ratio(), rise) / unitOfTrace(own, series));
            if (plot.addName(point, plainText(stepText(step)), style))
                break;
        }
    }
}

/// A line per case, contender and machine, along dates or a tag.
void drawHistory(ChartFrame& frame, const ChartData& data)
{
    const auto* own = std::any_cast<HistoryChartData>(&data.extra);
    if (!own) {
        frame.explain({}, Charts::tr("A history needs reports that have a date, or the tag that it is drawn against."));
        return;
    }
    const std::vector<const Entry*> entries = shownEntries(data, PassMarks::Off);
    ScatterPlan plan{.legend = seriesKeys(data, LegendKey::Symbol::Dot, frame.theme(), PassMarks::Off),
                     .reading = readingText(Measure::Time)};
    Range values;
    std::set<std::size_t> shownSeries;
    for (const Entry* entry : entries) {
        shownSeries.insert(entry->series);
        if (entry->values)
            values.include(entry->values->typical() / unitOfTrace(*own, entry->series));
    }
    if (values.isEmpty()) {
        frame.explain(plan, nothingDrawnText(entries, Charts::tr("None of the results shown has this figure yet.")));
        return;
    }
    if (std::ranges::any_of(entries, &Entry::failed))
        plan.legend.push_back({Charts::tr("Failure"), LegendKey::Symbol::Line, {}, failureStroke(frame.theme()), true});
    QStringList sentences{Charts::tr("Points: one for each report. Bold lines: the level between steps."),
                          gapsText(entries), data.note};
    sentences.removeAll(QString());
    plan.caption = sentences.join(u' ');
    plan.x = placesAxis(data, *own);
    plan.y = timesAxis(data, *own, values);

    ScatterPlot plot = frame.layOut(plan);
    for (const std::size_t series : shownSeries) {
        addRuns(plot, data, series, plan.y.range, frame.theme());
        addLevels(plot, data, series);
    }
    for (const std::size_t series : shownSeries)
        nameSteps(plot, data, series, frame.type().small.inColor(frame.theme().text));
}

void addHistoryRows(TooltipRows& rows, const ChartData& /*data*/, const Entry& entry)
{
    const auto& own = std::any_cast<const TooltipRows&>(entry.extra);
    rows.insert(rows.begin(), own.begin(), own.end());
}

} // namespace

const ChartKind historyChart{.name = "history",
                             .title = QT_TRANSLATE_NOOP("Charts", "History"),
                             .help = QT_TRANSLATE_NOOP("Charts", "%1; for many reports in their order, %2"),
                             .hasOwnTab = true,
                             .usesScale = true,
                             .collect = collectHistory,
                             .draw = drawHistory,
                             .addToTooltip = addHistoryRows};

} // namespace layerbench
