#include "app/charts/data/chart_wording.h"
#include "app/charts/data/entry_values.h"
#include "app/charts/data/ticks.h"
#include "app/charts/kinds/chart_kinds.h"
#include "app/charts/layout/clusters.h"
#include "app/charts/layout/series_keys.h"

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

constexpr double outlierDiameter = 4.5;
constexpr double loneDiameter = 9;

/// Null for an entry with too few samples.
const BoxFigures* boxOf(const Entry& entry)
{
    return std::any_cast<BoxFigures>(&entry.extra);
}

void collectBoxes(ChartData& data, const ChartInput& input)
{
    if (data.options.axis.empty())
        data.options.axis = fields::caseTitle;
    collectResults(data, input);
    for (Entry& entry : data.entries) {
        if (const RankedSamples samples = samplesOf(entry, input.report); samples.values().size() > 1)
            entry.extra = boxFiguresOf(samples, entry.values->typical());
    }
}

void addQuartiles(TooltipRows& rows, const ChartData& data, const Entry& entry)
{
    rows.emplace_back(Charts::tr("Quartiles"), rangeText(boxOf(entry)->quartiles, data.options.measure));
}

/// From the lowest to the highest of what is drawn of an entry that has values.
Range reachOf(const Entry& entry)
{
    if (!boxOf(entry))
        return {entry.values->typical(), entry.values->typical()};
    Range reach = boxOf(entry)->whiskers;
    for (const double outlier : boxOf(entry)->outliers)
        reach.include(outlier);
    return reach;
}

QString boxesCaption(const ChartData& data)
{
    QStringList sentences;
    if (std::ranges::any_of(data.entries, boxOf))
        sentences << Charts::tr("Boxes: quartiles of the samples, and the result's median. Whiskers: the farthest "
                                "samples within 1.5 interquartile ranges. Rings: outliers.");
    if (!sentences.isEmpty() && !data.isImported)
        sentences << Charts::tr("Each round counts the same.");
    if (std::ranges::any_of(data.entries, [](const Entry& entry) { return entry.values && !boxOf(entry); }))
        sentences << Charts::tr("Filled points: results with too few samples for a box.");
    sentences << statisticText(data, Charts::tr("Figures: %1.")) << winnerText(data);
    return sentences.join(u' ');
}

void addOutliers(Plot& plot, const Entry& entry, Band band, const QColor& color)
{
    // One that would all but coincide with the last adds nothing to the picture.
    std::optional<double> last;
    for (const double outlier : boxOf(entry)->outliers) {
        const double pixel = plot.scale().pixel(outlier);
        if (last && std::abs(pixel - *last) < 1 && outlier != boxOf(entry)->outliers.back())
            continue;
        last = pixel;
        plot.addDot(band.center, outlier, {{}, outlierDiameter, {color, 0, true}, entry.result, outlier});
    }
}

bool addEntry(Plot& plot, const ChartData& data, const Slot& slot)
{
    const Entry& entry = slot.entry;
    const Band band = slot.band;
    if (!entry.values)
        return false;
    const Look look = lookOf(data, entry, PassMarks::Off);
    if (boxOf(entry)) {
        plot.addBox({band.center, std::min(band.thickness * 0.76, 56.0)}, *boxOf(entry), look);
        addOutliers(plot, entry, band, look.color);
    } else {
        plot.addDot(band.center, entry.values->typical(),
                    {.diameter = loneDiameter, .look = look, .result = entry.result});
    }
    if (plot.scale().range.contains(entry.values->typical()))
        plot.addEndLabel(band, slot.labelFor(data, entry.values->typical()));
    return true;
}

/// A box per result, over its samples.
void drawBoxes(ChartFrame& frame, const ChartData& data)
{
    FramePlan plan{.caption = boxesCaption(data)};
    Clusters clusters(data, frame, LegendKey::Symbol::Bar, plan);
    for (const Entry* entry : shownEntries(data, PassMarks::Off)) {
        if (entry->values)
            plan.values.include(reachOf(*entry));
    }
    clusters.planRoom();
    clusters.allowSlimSlots();

    Plot plot = frame.layOut(plan);
    clusters.fill(plot, [&](const Slot& slot) { return addEntry(plot, data, slot); });
}

} // namespace

const ChartKind boxChart{.name = "box",
                         .title = QT_TRANSLATE_NOOP("Charts", "Box"),
                         .usesGrouping = true,
                         .usesMeasure = true,
                         .usesScale = true,
                         .collect = collectBoxes,
                         .draw = drawBoxes,
                         .addToTooltip = addQuartiles};

} // namespace layerbench
