#include "app/charts/data/chart_wording.h"
#include "app/charts/data/entry_values.h"
#include "app/charts/data/ticks.h"
#include "app/charts/kinds/chart_kinds.h"
#include "app/charts/layout/clusters.h"
#include "app/charts/layout/series_keys.h"

#include <algorithm>

namespace layerbench {
namespace {

void includeValues(FramePlan& plan, const ChartData& data)
{
    for (const Entry* entry : shownEntries(data, PassMarks::Off)) {
        for (const Statistic statistic : allStatistics) {
            const std::optional<double> value = data.valueOf(*entry, statistic);
            if (value && data.options.statistic.value_or(statistic) == statistic)
                plan.values.include(*value);
        }
        if (entry->spread)
            plan.extent.include(*entry->spread);
    }
}

QString captionFor(const ChartData& data, bool hasDots, bool hasWhiskers)
{
    QStringList sentences;
    if (data.options.statistic)
        sentences << statisticText(data, hasDots ? Charts::tr("Points: %1.") : Charts::tr("Bars: %1."));
    else if (data.options.measure == Measure::SpeedUp)
        sentences << Charts::tr("All bars are relative to the baseline's median time.");
    if (hasWhiskers)
        sentences << Charts::tr("Whiskers: 5th to 95th percentile of the samples.");
    return (sentences << winnerText(data)).join(u' ');
}

void addBar(Plot& plot, const ChartData& data, const Slot& slot, double value, bool asDot)
{
    const Entry& entry = slot.entry;
    const Band band = slot.band;
    const Look look = lookOf(data, entry, PassMarks::Off);
    const Band whisker{band.center, std::min(10.0, band.thickness * 0.45)};
    const double base = data.options.measure == Measure::SpeedUp ? 1 : 0;
    if (asDot) {
        if (entry.spread)
            plot.addInterval(whisker, *entry.spread, entry.spread->high, look);
        plot.addDot(band.center, value, {.diameter = 10, .look = look, .result = entry.result});
    } else {
        plot.addBar({band.center, band.thickness * 0.88}, base, value, look);
        if (entry.spread)
            plot.addWhisker(whisker, *entry.spread);
    }
    const double top = std::max({base, value, entry.spread.value_or(Range()).high});
    const double beyondDot = plot.scale().value(plot.scale().pixel(value) + (plot.isHorizontal() ? 4 : -4));
    plot.addValueLabel(band, asDot ? std::max(top, beyondDot) : top, slot.labelFor(data, value));
}

void collectBars(ChartData& data, const ChartInput& input)
{
    if (data.options.axis.empty())
        data.options.axis = fields::caseTitle;
    // Half as fast and twice as fast then reach equally far from 1.
    if (data.options.measure == Measure::SpeedUp && data.options.scale == AxisScale::Automatic)
        data.options.scale = AxisScale::Log;
    collectResults(data, input);
    // Four bars for a result show its spread by themselves.
    if (data.options.statistic)
        addSpreads(data, input.report);
}

/// A bar per result, or one for each of its four statistics. Ratios start at 1. Other values have no start on a
/// logarithmic axis, where a bar's length would mean nothing, so there they are dots.
void drawBars(ChartFrame& frame, const ChartData& data)
{
    const bool isOfRatios = data.options.measure == Measure::SpeedUp;
    FramePlan plan{.fromZero = !isOfRatios};
    includeValues(plan, data);
    const bool hasDots = !isOfRatios && isLogarithmic(data.options.scale, plan.values);
    Clusters clusters(data, frame, hasDots ? LegendKey::Symbol::Dot : LegendKey::Symbol::Bar, plan);
    plan.caption = captionFor(data, hasDots, !plan.extent.isEmpty());
    clusters.planRoom();
    clusters.allowSlimSlots();
    Plot plot = frame.layOut(plan);
    clusters.fill(plot, [&](const Slot& slot) {
        const std::optional<double> value = data.valueOf(slot.entry, slot.statistic);
        if (value)
            addBar(plot, data, slot, *value, hasDots);
        return value.has_value();
    });
}

} // namespace

const ChartKind barChart{.name = "bar",
                         .title = QT_TRANSLATE_NOOP("Charts", "Bar"),
                         .usesStatistic = true,
                         .usesGrouping = true,
                         .usesMeasure = true,
                         .usesScale = true,
                         .collect = collectBars,
                         .draw = drawBars};

} // namespace layerbench
