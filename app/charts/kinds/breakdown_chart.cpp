#include "app/charts/data/chart_wording.h"
#include "app/charts/kinds/chart_kinds.h"
#include "app/charts/kinds/stack.h"
#include "app/charts/layout/series_keys.h"
#include "core/report/analysis/breakdown.h"
#include "core/report/data/origins.h"

namespace layerbench {
namespace {

/// A stack for each shown model that has a breakdown, and an entry for each of its layers' results.
void collectBreakdown(ChartData& data, const ChartInput& input)
{
    const Report& report = input.report;
    auto& stacks = data.extra.emplace<std::vector<Stack>>();
    const std::vector<std::vector<Breakdown>> groups = breakdownsOf(report, input.shown);
    for (const std::vector<Breakdown>& group : groups) {
        for (const Breakdown& breakdown : group) {
            const Result& model = report.results[breakdown.model];
            Stack& stack = stacks.emplace_back(Stack{.total = breakdown.total});
            Category& row = stack.category;
            row = {.label = data.named(plainText(input.known.labels().of(model.contender))),
                   .alarm = breakdown.missing > 0};
            if (groups.size() > 1)
                row.section = plainText(breakdownTitle(report, group));
            if (stacks.size() == 1)
                data.title = row.section.isEmpty() ? Charts::tr("%1, layer by layer").arg(plainText(model.caseText))
                                                   : Charts::tr(breakdownChart.title);
            if (breakdown.missing > 0)
                row.note = Charts::tr("Without a time: %1 of %2").arg(breakdown.missing).arg(breakdown.shares.size());
            else if (model.isTimed())
                row.note = Charts::tr("Whole: %1").arg(plainText(marked(durationText(model.stats->median), model)));
            for (const Breakdown::Share& share : breakdown.shares) {
                if (share.result) {
                    stack.segments.push_back({data.entries.size(), share.time});
                    data.entries.push_back({.result = *share.result});
                }
            }
        }
    }
    data.axes = data.options.showsShares ? QStringLiteral("%") : QString();
    data.options.colour = fields::layer;
    data.options.scale = AxisScale::Linear;
    collectResults(data, input);
}

/// A kind of layer stays together, and the kinds come in the legend's order.
std::vector<Stack::Segment> shownSegments(const ChartData& data, const Stack& stack)
{
    std::vector<Stack::Segment> segments = stack.segments;
    const auto seriesOf = [&](const Stack::Segment& segment) { return data.entries[segment.entry].series; };
    std::erase_if(segments, [&](const Stack::Segment& segment) {
        return data.hidden.contains(data.series[seriesOf(segment)].label);
    });
    std::ranges::sort(segments, {},
                      [&](const Stack::Segment& segment) { return std::pair(seriesOf(segment), -segment.time); });
    return segments;
}

/// A bar for each model and contender, with a segment for each of its distinct layers.
void drawBreakdown(ChartFrame& frame, const ChartData& data)
{
    const auto& stacks = std::any_cast<const std::vector<Stack>&>(data.extra);
    if (stacks.empty()) {
        frame.explain({}, Charts::tr("No model's layers have been timed. Run a model with its breakdown."));
        return;
    }
    FramePlan plan{.legend = seriesKeys(data, LegendKey::Symbol::Bar, frame.theme(), PassMarks::Off),
                   .caption =
                       Charts::tr("Segments: the median time of a layer alone, times its count. Nothing is fused "
                                  "between them, and their data stay in the caches."),
                   .fromZero = true,
                   .columnWidth = std::numeric_limits<double>::infinity(),
                   .rowHeight = 44,
                   .rowSlack = 10};
    for (const Stack& stack : stacks) {
        plan.categories.push_back(stack.category);
        plan.values.include(stack.total);
    }

    if (data.options.showsShares)
        plan.axis = {{Charts::tr("Share of the layers' time (%)")}, {0, 100}};
    Plot plot = frame.layOut(plan);
    for (std::size_t row = 0; row < stacks.size(); ++row) {
        const Stack& stack = stacks[row];
        const Band band{plot.band(row).center, std::min(plot.band(row).thickness * 0.7, 48.0)};
        const std::vector<Stack::Segment> segments = shownSegments(data, stack);
        const double whole = data.options.showsShares ? 100 : stack.total;
        Range kind{0, 0};
        for (std::size_t i = 0; i < segments.size(); ++i) {
            const Entry& entry = data.entries[segments[i].entry];
            const double length = segments[i].time * whole / stack.total;
            plot.addSegment(band, {kind.high, kind.high + length}, lookOf(data, entry, PassMarks::Off), entry);
            kind.high += length;
            if (i + 1 < segments.size() && data.entries[segments[i + 1].entry].series == entry.series)
                continue;
            plot.addSpanLabel(band, kind, Charts::tr("%1%").arg(qRound(100 * (kind.high - kind.low) / whole)));
            kind.low = kind.high;
        }
    }
}

} // namespace

const ChartKind breakdownChart{.name = "breakdown",
                               .title = QT_TRANSLATE_NOOP("Charts", "Breakdown"),
                               .help = QT_TRANSLATE_NOOP("Charts", "%1; for a model's layers, %2"),
                               .hasOwnTab = true,
                               .collect = collectBreakdown,
                               .draw = drawBreakdown};

} // namespace layerbench
