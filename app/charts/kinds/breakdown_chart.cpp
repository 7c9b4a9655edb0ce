#include "app/charts/data/chart_wording.h"
#include "app/charts/kinds/chart_kinds.h"
#include "app/charts/layout/series_keys.h"

namespace layerbench {
namespace {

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

} // namespace

/// A bar for each model and contender, with a segment for each of its distinct layers.
void drawBreakdown(ChartFrame& frame, const ChartData& data)
{
    if (data.stacks.empty()) {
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
    for (const Stack& stack : data.stacks) {
        plan.categories.push_back({stack.section, stack.label, stack.note, stack.isIncomplete});
        plan.values.include(stack.total);
    }

    Plot plot = frame.layOut(plan);
    for (std::size_t row = 0; row < data.stacks.size(); ++row) {
        const Stack& stack = data.stacks[row];
        const Band band{plot.band(row).center, std::min(plot.band(row).thickness * 0.7, 48.0)};
        const std::vector<Stack::Segment> segments = shownSegments(data, stack);
        Range kind{0, 0};
        for (std::size_t i = 0; i < segments.size(); ++i) {
            const Entry& entry = data.entries[segments[i].entry];
            plot.addSegment(band, {kind.high, kind.high + segments[i].time}, lookOf(data, entry, PassMarks::Off),
                            entry);
            kind.high += segments[i].time;
            if (i + 1 < segments.size() && data.entries[segments[i + 1].entry].series == entry.series)
                continue;
            plot.addSpanLabel(band, kind, Charts::tr("%1%").arg(qRound(100 * (kind.high - kind.low) / stack.total)));
            kind.low = kind.high;
        }
    }
}

} // namespace layerbench
