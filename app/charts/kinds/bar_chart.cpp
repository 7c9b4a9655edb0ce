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
    for (const Category& category : plan.categories) {
        for (const Entry* entry : category.entries) {
            if (const std::optional<double> value = data.valueOf(*entry, category.statistic))
                plan.values.include(*value);
            if (entry->spread)
                plan.extent.include(*entry->spread);
        }
    }
}

QString captionFor(const ChartData& data, bool hasWhiskers)
{
    QStringList sentences;
    if (data.options.statistic)
        sentences << statisticText(data, Charts::tr("Bars: %1."));
    else if (data.options.measure == Measure::SpeedUp)
        sentences << Charts::tr("All bars are relative to the baseline's median time.");
    if (hasWhiskers)
        sentences << Charts::tr("Whiskers: 5th to 95th percentile of the samples.");
    return sentences.join(u' ');
}

void addBar(Plot& plot, const ChartData& data, const Entry& entry, Band band, double value)
{
    plot.addBar({band.center, band.thickness * 0.88}, value, lookOf(data, entry, PassMarks::Off));
    if (entry.spread)
        plot.addWhisker({band.center, std::min(10.0, band.thickness * 0.45)}, *entry.spread);
    plot.addValueLabel(band, entry.spread ? std::max(value, entry.spread->high) : value,
                       markedFigure(valueText(value, data.options.measure), entry));
}

void collectBars(ChartData& data, const ChartInput& input)
{
    collectResults(data, input);
    // Four bars for a result show its spread by themselves.
    if (data.options.statistic)
        addSpreads(data, input.report);
}

/// A bar per result, or one for each of its four statistics.
void drawBars(ChartFrame& frame, const ChartData& data)
{
    FramePlan plan{.fromZero = true};
    Clusters clusters(data, frame, LegendKey::Symbol::Bar, plan);
    includeValues(plan, data);
    plan.caption = captionFor(data, !plan.extent.isEmpty());
    clusters.planRoom();

    Plot plot = frame.layOut(plan);
    clusters.fill(plot, [&](const Slot& slot) {
        const std::optional<double> value = data.valueOf(slot.entry, slot.statistic);
        if (value)
            addBar(plot, data, slot.entry, slot.band, *value);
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
