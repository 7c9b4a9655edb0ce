#include "app/charts/data/chart_wording.h"
#include "app/charts/data/ticks.h"
#include "app/charts/kinds/chart_kinds.h"
#include "app/charts/layout/clusters.h"
#include "app/charts/layout/series_keys.h"

#include <algorithm>

namespace layerbench {
namespace {

constexpr double markDiameter = 10;
/// An interval from two rounds can be vast, and would squeeze all marks into one spot.
constexpr double widestOvershoot = 2;

void includeSpeedUps(FramePlan& plan, const ChartData& data)
{
    Range intervals;
    for (const Entry* entry : shownEntries(data, PassMarks::Off)) {
        if (!entry->speedUp)
            continue;
        plan.values.include(entry->speedUp->factor);
        intervals.include(entry->speedUp->interval.value_or(Range()));
    }
    if (!plan.values.isEmpty()) {
        plan.extent = {std::min(1 / 1.1, std::max(intervals.low, plan.values.low / widestOvershoot)),
                       std::max(1.1, std::min(intervals.high, plan.values.high * widestOvershoot))};
    }
}

QString captionFor(const ChartData& data)
{
    Range confidences;
    bool hasUnclear = false;
    bool hasUnrepeated = false;
    for (const Entry& entry : data.entries) {
        if (!entry.speedUp)
            continue;
        hasUnclear |= entry.speedUp->isUnclear();
        hasUnrepeated |= !entry.speedUp->interval;
        if (entry.speedUp->interval)
            confidences.include(entry.speedUp->confidence);
    }
    QStringList sentences{Charts::tr("Points: the baseline's time over the result's.")};
    if (!confidences.isEmpty()) {
        sentences << (confidences.low == confidences.high
                          ? Charts::tr("Whiskers: %1% confidence interval.")
                          : Charts::tr("Whiskers: confidence interval of at least %1%."))
                         .arg(QString::number(100 * confidences.low, 'g', 4));
    }
    if (hasUnclear)
        sentences << Charts::tr("Hollow: no clear difference.");
    if (hasUnrepeated)
        sentences << Charts::tr("Results without repetitions have no interval.");
    return (sentences << speedUpRemarks(data) << data.note).join(u' ');
}

void addMark(Plot& plot, Band band, const Entry& entry, Dot dot, double farthest)
{
    const SpeedUp& speedUp = *entry.speedUp;
    dot.diameter = markDiameter;
    dot.filling = plot.theme().background;
    dot.look.hollow = speedUp.isUnclear();
    if (speedUp.interval)
        plot.addInterval({band.center, 7}, *speedUp.interval, farthest, dot.look);
    plot.addDot(band.center, speedUp.factor, dot);
    if (plot.scale().range.contains(speedUp.factor))
        plot.addEndLabel(band, markedFigure(valueText(speedUp.factor, Measure::SpeedUp), entry));
}

/// A row per case, with a point for each rival of the baseline, and a last row for their geometric means.
void drawSpeedUps(ChartFrame& frame, const ChartData& data)
{
    FramePlan plan{.caption = captionFor(data)};
    Clusters clusters(data, frame, LegendKey::Symbol::Dot, plan);
    includeSpeedUps(plan, data);
    const auto means = clusters.isAlone() ? std::map<std::size_t, double>() : addMeansCategory(plan.categories);
    clusters.planRoom();
    plan.columnWidth = std::numeric_limits<double>::infinity();

    Plot plot = frame.layOut(plan);
    const double farthest = std::max(plan.extent.high, plan.values.high);
    clusters.fill(plot, [&](const Slot& slot) {
        const Entry& entry = slot.entry;
        if (entry.speedUp)
            addMark(plot, slot.band, entry, {.look = lookOf(data, entry, PassMarks::Off), .result = entry.result},
                    farthest);
        return entry.speedUp.has_value();
    });
    for (const auto& [series, mean] : means) {
        const Band band = clusters.bandOf(plot, plan.categories.size() - 1, series);
        addMark(plot, band, {.speedUp = SpeedUp{.factor = mean}}, {.look = data.series[series].look}, farthest);
    }
}

} // namespace

const ChartKind speedUpChart{.name = "speedup",
                             .title = QT_TRANSLATE_NOOP("Charts", "Speed-up"),
                             .help = QT_TRANSLATE_NOOP("Charts", "%1; to compare, %2"),
                             .compares = true,
                             .collect = collectMatches,
                             .draw = drawSpeedUps};

} // namespace layerbench
