#include "app/charts/data/chart_wording.h"
#include "app/charts/data/ticks.h"
#include "app/charts/kinds/chart_kinds.h"
#include "app/charts/layout/series_keys.h"
#include "core/report/analysis/efficiency.h"
#include "core/report/data/labels.h"
#include "core/report/data/sources.h"

#include <algorithm>
#include <utility>

namespace layerbench {
namespace {

constexpr double giga = 1e9;

/// A line of a roof: level for arithmetic, and rising for the bandwidth of a level of memory.
struct Rafter
{
    QLineF line;
    QStringList wordings;
    Stroke stroke;
};

/// The `extra` of an entry that can be drawn. The chart's own holds the roofs.
struct RooflinePoint
{
    Efficiency efficiency;           ///< all positive
    std::optional<std::size_t> roof; ///< among the chart's
};

const RooflinePoint& rooflinePointOf(const Entry* entry)
{
    return std::any_cast<const RooflinePoint&>(entry->extra);
}

QPointF pointOf(const Entry* entry)
{
    const Efficiency& efficiency = rooflinePointOf(entry).efficiency;
    return {efficiency.flopsPerSecond / efficiency.bytesPerSecond, efficiency.flopsPerSecond / giga};
}

/// Of operations or bytes per second. It rules out what only a damaged file holds.
bool isRate(double rate)
{
    return rate > 1e-3 && rate < 1e24;
}

bool isSound(const Roof& roof)
{
    return isRate(roof.flopsPerSecond) && std::ranges::all_of(roof.levels, isRate, &MemoryRoof::bytesPerSecond);
}

void collectRoofline(ChartData& data, const ChartInput& input)
{
    collectResults(data, input);
    auto& roofs = data.extra.emplace<std::vector<Roof>>();
    if (data.sourceCount == 1)
        roofs = sourcesOf(input.report, input.shown).front()->roofs;
    for (Entry& entry : data.entries) {
        if (!entry.values)
            continue;
        const Result& result = input.report.results[entry.result];
        const std::optional<Efficiency> efficiency = efficiencyOf(input.report, result);
        if (result.cost && result.cost->flops == 0)
            entry.gap = Charts::tr("No arithmetic");
        else if (!efficiency || !isRate(efficiency->flopsPerSecond) || !isRate(efficiency->bytesPerSecond))
            entry.gap = Charts::tr("No operation count");
        else if (const Roof* roof = roofOver(roofs, result); roof && isSound(*roof))
            entry.extra = RooflinePoint{*efficiency, roof - roofs.data()};
        else
            entry.extra = RooflinePoint{*efficiency};
    }
}

void addRates(TooltipRows& rows, const ChartData& /*data*/, const Entry& entry)
{
    const Efficiency& efficiency = rooflinePointOf(&entry).efficiency;
    TooltipRows rates{{Charts::tr("GFLOP/s"), valueText(efficiency.flopsPerSecond / giga, {})},
                      {Charts::tr("GB/s"), valueText(efficiency.bytesPerSecond / giga, {})},
                      {Charts::tr("FLOP per byte"), valueText(pointOf(&entry).x(), {})}};
    if (const std::optional<Bound>& bound = efficiency.bound) {
        rates.emplace_back(bound->byCompute ? Charts::tr("Share of peak arithmetic")
                                            : Charts::tr("Share of %1 bandwidth").arg(plainText(bound->level)),
                           Charts::tr("%1%", "a percentage").arg(valueText(100 * bound->share, {})));
    }
    rows.insert(rows.begin(), rates.begin(), rates.end());
}

/// The FLOP per byte from which on a level of memory keeps up with the arithmetic.
double ridgeOf(const Roof& roof, const MemoryRoof& level)
{
    return roof.flopsPerSecond / level.bytesPerSecond;
}

QString nameOf(const Roof& roof)
{
    return plainText(roof.device == cpuDevice ? threadsTitle(roof.threads) : deviceTitle(roof.device));
}

Stroke strokeOf(std::size_t rank, const Theme& theme)
{
    return {theme.muted, 1.3, lineDashes.at(rank % lineDashes.size())};
}

/// Those that some point lies under, the highest first.
std::vector<const Roof*> roofsOver(const ChartData& data, const std::vector<const Entry*>& entries)
{
    const auto& all = std::any_cast<const std::vector<Roof>&>(data.extra);
    std::vector<const Roof*> roofs;
    for (const Entry* entry : entries) {
        if (const auto roof = rooflinePointOf(entry).roof; roof && std::ranges::count(roofs, &all[*roof]) == 0)
            roofs.push_back(&all[*roof]);
    }
    std::ranges::stable_sort(roofs, std::greater(), &Roof::flopsPerSecond);
    return roofs;
}

void planAxes(ScatterPlan& plan, const std::vector<const Entry*>& points, const std::vector<const Roof*>& roofs)
{
    Range intensities;
    Range rates;
    for (const Entry* entry : points) {
        const QPointF point = pointOf(entry);
        for (const double air : {1 / 1.1, 1.1}) {
            intensities.include(point.x() * air);
            rates.include(point.y() * air);
        }
    }
    // Enough of each line has to be in view to carry its label.
    for (const Roof* roof : roofs) {
        rates.include(roof->flopsPerSecond / giga);
        rates.include(roof->flopsPerSecond / giga / 10);
        for (const MemoryRoof& level : roof->levels) {
            intensities.include(ridgeOf(*roof, level) / 8);
            intensities.include(ridgeOf(*roof, level) * 3);
        }
    }
    plan.x = {{Charts::tr("FLOP per byte")}, axisRange(intensities, true, false, 0), true};
    plan.y = {{Charts::tr("GFLOP/s")}, axisRange(rates, true, false, 0.11), true};
}

/// Lines of different roofs often coincide, so where the roof is `oneOfSeveral` its slopes say whose they are.
void addRafters(std::vector<Rafter>& rafters, const Roof& roof, Range intensities, const Stroke& stroke,
                bool oneOfSeveral)
{
    const double peak = roof.flopsPerSecond / giga;
    const QString rate = Charts::tr("%1 GFLOP/s").arg(valueText(peak, {}));
    const double firstRidge = ridgeOf(roof, std::ranges::max(roof.levels, {}, &MemoryRoof::bytesPerSecond));
    if (firstRidge < intensities.high) {
        const QString named = Charts::tr("%1: %2").arg(nameOf(roof), rate);
        rafters.push_back({{firstRidge, peak, intensities.high, peak}, {named, rate}, stroke});
    }

    QStringList names;
    for (auto level = roof.levels.begin(); level != roof.levels.end(); ++level) {
        // Levels that are as fast as each other share a line.
        names << plainText(level->level);
        if (level + 1 != roof.levels.end() && level[1].bytesPerSecond == level->bytesPerSecond)
            continue;
        const QString name = std::exchange(names, {}).join(QStringLiteral(", "));
        const double bandwidth = level->bytesPerSecond / giga;
        const QString figure = valueText(bandwidth, {});
        QStringList wordings{Charts::tr("%1: %2 GB/s").arg(name, figure), name};
        if (oneOfSeveral)
            wordings.prepend(Charts::tr("%1, %2: %3 GB/s").arg(name, nameOf(roof), figure));
        if (const double ridge = ridgeOf(roof, *level); ridge > intensities.low)
            rafters.push_back({{intensities.low, intensities.low * bandwidth, ridge, peak}, wordings, stroke});
    }
}

QString captionFor(const ChartData& data, const std::vector<const Entry*>& points, bool hasRoofs)
{
    QStringList sentences{Charts::tr("Each point is one result, at its median time.")};
    QStringList roofless;
    for (const Entry* entry : points) {
        if (!rooflinePointOf(entry).roof)
            roofless << data.contenders[entry->contender].label;
    }
    roofless.removeDuplicates();
    if (hasRoofs)
        sentences << Charts::tr("Roofs: the machine's measured peaks, in single precision.");
    else if (data.sourceCount > 1)
        sentences << Charts::tr("There are no roofs, since the results come from several reports.");
    else
        sentences << Charts::tr("There are no roofs: the report holds no measured peaks for these results.");
    if (hasRoofs && !roofless.isEmpty())
        sentences << Charts::tr("No roof was measured for %1.").arg(roofless.join(QStringLiteral("; ")));
    return sentences.join(u' ');
}

/// The points of a case stand one above the other, so it is named once, at the highest that has room.
void addNames(ScatterPlot& plot, const ChartData& data, std::vector<const Entry*> points, const TextStyle& style)
{
    constexpr std::size_t mostNames = 40;
    constexpr std::size_t mostTries = 400;
    std::ranges::stable_sort(points, std::greater(), [](const Entry* entry) { return pointOf(entry).y(); });
    std::set<std::pair<std::size_t, Pass>> named;
    for (const Entry* entry : std::span(points).first(std::min(points.size(), mostTries))) {
        if (named.size() < mostNames && !named.contains({entry->caseIndex, entry->pass}) &&
            plot.addName(pointOf(entry), data.caseLabels[static_cast<qsizetype>(entry->caseIndex)], style))
            named.emplace(entry->caseIndex, entry->pass);
    }
}

/// A point per result, under the roofs of its device and thread count.
void drawRoofline(ChartFrame& frame, const ChartData& data)
{
    const std::vector<const Entry*> entries = shownEntries(data, PassMarks::On);
    std::vector<const Entry*> points = entries;
    std::erase_if(points, [](const Entry* entry) { return !entry->extra.has_value(); });
    ScatterPlan plan{.legend = seriesKeys(data, LegendKey::Symbol::Dot, frame.theme(), PassMarks::On),
                     .reading = Charts::tr("Higher is better")};
    if (points.empty()) {
        const QString why = Charts::tr("A roofline needs timed results with a count of their operations.");
        frame.explain(plan, nothingDrawnText(entries, why));
        return;
    }

    const std::vector<const Roof*> roofs = roofsOver(data, points);
    for (std::size_t rank = 0; rank < roofs.size(); ++rank) {
        const QString label = Charts::tr("Roofs, %1").arg(nameOf(*roofs[rank]));
        plan.legend.push_back({label, LegendKey::Symbol::Line, {}, strokeOf(rank, frame.theme()), true});
    }
    plan.caption = captionFor(data, points, !roofs.empty()) + u' ' + gapsText(entries);
    planAxes(plan, points, roofs);

    ScatterPlot plot = frame.layOut(plan);
    // Arrow keys follow the order of the dots.
    std::ranges::stable_sort(points, {}, [](const Entry* entry) { return pointOf(entry).x(); });
    const double diameter = points.size() > 150 ? 8 : 11;
    for (const Entry* entry : points)
        plot.addDot(pointOf(entry),
                    {.diameter = diameter, .look = lookOf(data, *entry, PassMarks::On), .result = entry->result});

    std::vector<Rafter> rafters;
    for (std::size_t rank = 0; rank < roofs.size(); ++rank)
        addRafters(rafters, *roofs[rank], plot.xRange(), strokeOf(rank, frame.theme()), roofs.size() > 1);
    for (const Rafter& rafter : rafters)
        plot.addGuide(rafter.line, rafter.stroke);
    // A name has four places to choose from, and a roof's label its whole line.
    if (!data.isOfOneCase())
        addNames(plot, data, points, frame.type().small);
    for (const Rafter& rafter : rafters)
        plot.addLabel(rafter.line, rafter.wordings, frame.type().small.inColor(frame.theme().text));
}

} // namespace

const ChartKind rooflineChart{.name = "roofline",
                              .title = QT_TRANSLATE_NOOP("Charts", "Roofline"),
                              .collect = collectRoofline,
                              .draw = drawRoofline,
                              .addToTooltip = addRates};

} // namespace layerbench
