#include "app/charts/chart_kinds.h"
#include "app/charts/chart_wording.h"
#include "app/charts/ticks.h"

#include <QCoreApplication>

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

constexpr double thickestUpright = 90;
constexpr double thickestHorizontal = 26;
constexpr double groupGap = 8;

/// Four bars for a result show its spread by themselves.
std::optional<Range> whiskerOf(const ChartData& data, const Entry& entry)
{
    return data.options.statistic ? entry.spread : std::nullopt;
}

void includeValues(FramePlan& plan, const ChartData& data)
{
    for (const Category& category : plan.categories) {
        for (const Entry* entry : category.entries) {
            if (entry->values)
                plan.values.include(entry->values->value(category.statistic));
            if (const std::optional<Range> whisker = whiskerOf(data, *entry)) {
                plan.extent.include(whisker->low);
                plan.extent.include(whisker->high);
            }
        }
    }
}

/// Labels differ in width by their unit and their leading zeros, so a try in each decade finds the widest.
double widestValueLabel(const ChartData& data, Range values, const TextStyle& style)
{
    double widest = style.lineHeight();
    for (int decade = 0; values.low * std::pow(10, decade - 1) < values.high; ++decade) {
        const double value = std::min(values.low * std::pow(10, decade), values.high);
        widest = std::max(widest, style.widthOf(valueText(value, data.options.measure)));
    }
    return widest;
}

QString captionFor(const ChartData& data, bool hasWhiskers)
{
    QStringList sentences;
    if (const std::optional<Statistic> statistic = data.options.statistic)
        sentences
            << QCoreApplication::translate("Charts", "Bars: %1.").arg(statisticLabel(*statistic, data.options.measure));
    else if (data.options.measure == Measure::SpeedUp)
        sentences << QCoreApplication::translate("Charts", "All bars are relative to the baseline's median time.");
    if (hasWhiskers)
        sentences << QCoreApplication::translate("Charts", "Whiskers: 5th to 95th percentile of the samples.");
    return sentences.join(u' ');
}

void addEntry(Plot& plot, const ChartData& data, const Entry& entry, Statistic statistic, Lane lane, bool alone)
{
    plot.addTarget(lane, entry);
    if (!entry.values) {
        // Without a bar there is no colour to say whose place this is.
        const QString& contender = data.contenders[entry.contender].label;
        const QString named = QCoreApplication::translate("Charts", "%1: %2").arg(entry.gap, contender);
        plot.addGap(lane, alone ? QStringList{entry.gap} : QStringList{named, entry.gap}, entry.failed);
        return;
    }
    const double value = entry.values->value(statistic);
    const std::optional<Range> whisker = whiskerOf(data, entry);
    plot.addBar({lane.center, lane.thickness * 0.88}, value, data.contenders[entry.contender].look);
    if (whisker)
        plot.addWhisker({lane.center, std::min(10.0, lane.thickness * 0.45)}, *whisker);
    plot.addValueLabel(lane, whisker ? std::max(value, whisker->high) : value, valueText(value, data.options.measure));
}

} // namespace

/// A bar always has its backend's colour. So grouped by backend, where colour cannot name the case, each has a label.
void drawBars(ChartFrame& frame, const ChartData& data)
{
    FramePlan plan{.fromZero = true};
    std::vector<std::size_t> contenders;
    for (std::size_t index = 0; index < data.contenders.size(); ++index) {
        const Series& series = data.contenders[index];
        plan.legend.push_back({series.label, LegendKey::Symbol::Bar, series.look});
        if (!data.hidden.contains(series.label))
            contenders.push_back(index);
    }
    std::vector<const Entry*> entries;
    for (const Entry& entry : data.entries) {
        if (std::ranges::binary_search(contenders, entry.contender))
            entries.push_back(&entry);
    }
    const bool everyStatistic = !data.options.statistic;
    const bool alone = data.options.grouping == Grouping::Backend || (data.workloads.size() == 1 && !everyStatistic);
    plan.categories = arrange(data, entries, {alone ? Grouping::Backend : Grouping::Case, alone, everyStatistic});

    includeValues(plan, data);
    const TextStyle& style = frame.type().small;
    const double labelWidth = widestValueLabel(data, plan.values, style) + 6;
    const auto bars = static_cast<double>(alone ? 1 : contenders.size());
    plan.caption = captionFor(data, !plan.extent.isEmpty());
    plan.columnWidth = bars * labelWidth + groupGap;
    plan.rowHeight = bars * (style.lineHeight() + 1) + groupGap;
    plan.headroom = {labelWidth + 4, style.lineHeight() + 2};

    Plot plot = frame.layOut(plan);
    for (std::size_t index = 0; index < plan.categories.size(); ++index) {
        const Lane lane = plot.lane(index);
        const double pitch = plot.isHorizontal()
                                 ? std::min(thickestHorizontal, (lane.thickness - groupGap) / bars)
                                 : std::max(labelWidth, std::min(thickestUpright, lane.thickness * 0.8 / bars));
        for (const Entry* entry : plan.categories[index].entries) {
            const auto place = alone ? 0 : std::ranges::find(contenders, entry->contender) - contenders.begin();
            const double center = lane.center + (static_cast<double>(place) - (bars - 1) / 2) * pitch;
            addEntry(plot, data, *entry, plan.categories[index].statistic, {center, pitch}, alone);
        }
    }
}

} // namespace layerbench
