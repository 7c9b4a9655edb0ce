#include "app/charts/data/chart_wording.h"
#include "app/charts/data/entry_values.h"
#include "app/charts/kinds/chart_kinds.h"
#include "app/charts/layout/sample_marks.h"
#include "app/charts/layout/series_keys.h"

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

constexpr std::size_t samplesPerChart = 8000;

/// An entry's `extra` holds its rounds, in nanoseconds.
void collectSamples(ChartData& data, const ChartInput& input)
{
    collectResults(data, input);
    // The samples of one case are times, and those of several are ratios.
    data.axes = data.isOfOneCase() ? axisTitle(Measure::Time, false) : Charts::tr("Time relative to median");
    for (Entry& entry : data.entries) {
        const Result& result = input.report.results[entry.result];
        if (result.isTimed() && !result.disturbedRounds.empty())
            data.note = Charts::tr("Rounds that other programs disturbed are drawn too.");
        if (!entry.values)
            continue;
        if (std::vector<Samples> rounds = drawableRounds(result); rounds.empty())
            entry.gap = Charts::tr("No samples");
        else
            entry.extra = std::move(rounds);
    }
}

/// A round takes the cases and passes one after another, and within each the contenders take turns.
Range slotOf(const ChartData& data, const Entry& entry)
{
    const Range whole = SampleSeries().slot;
    const auto passes = static_cast<double>(data.passes.size());
    const auto pass = static_cast<double>(std::distance(data.passes.begin(), data.passes.find(entry.pass)));
    const double width = (whole.high - whole.low) / (passes * static_cast<double>(data.cases.size()));
    const double start = whole.low + width * (passes * static_cast<double>(entry.caseIndex) + pass);
    return {start, start + width};
}

std::vector<SampleSeries> seriesOf(const ChartData& data, const std::vector<const Entry*>& entries, bool relative)
{
    std::vector<SampleSeries> series;
    std::size_t samples = 0;
    for (const Entry* entry : entries) {
        const auto* rounds = std::any_cast<std::vector<Samples>>(&entry->extra);
        if (!rounds)
            continue;
        const Dot dot{.look = lookOf(data, *entry, PassMarks::On), .result = entry->result};
        series.push_back({*rounds, dot, slotOf(data, *entry), relative ? entry->times->typical() : 1});
        for (const Samples& round : *rounds)
            samples += round.size();
    }
    for (SampleSeries& each : series)
        each.dot.diameter = std::clamp(std::round(180 / std::sqrt(static_cast<double>(samples))), 4.0, 8.0);
    return series;
}

void planAxes(ScatterPlan& plan, const std::vector<SampleSeries>& series, const ChartData& data, bool relative)
{
    const AxisScale scale = data.options.scale;
    Range values;
    Range rounds{0, 1};
    for (const SampleSeries& each : series) {
        rounds.include(static_cast<double>(each.rounds.size()));
        for (const double sample : allSamples(each.rounds))
            values.include(sample / each.unit);
    }
    // On a logarithmic axis, half the time and twice the time are equally far from 1.
    const bool logarithmic =
        scale == AxisScale::Automatic ? relative || deservesLogScale(values) : scale == AxisScale::Log;
    plan.x = {{Charts::tr("Round")}, rounds};
    plan.y = {{data.axes, relative ? Measure::SpeedUp : Measure::Time},
              axisRange(values, logarithmic, false, 0),
              logarithmic};
    plan.addXAxis = addRoundAxis;
}

/// Samples in the order in which they were taken. Different cases share no scale of time, so with several, each
/// sample is drawn relative to its result's median: what remains is noise and drift.
void drawSamples(ChartFrame& frame, const ChartData& data)
{
    const bool relative = !data.isOfOneCase();
    const std::vector<const Entry*> entries = shownEntries(data, PassMarks::On);
    const std::vector<SampleSeries> series = seriesOf(data, entries, relative);
    ScatterPlan plan{.legend = seriesKeys(data, LegendKey::Symbol::Dot, frame.theme(), PassMarks::On)};
    if (series.empty()) {
        const QString why = Charts::tr("None of the results shown has samples. They come from a timed run.");
        frame.explain(plan, nothingDrawnText(entries, why));
        return;
    }

    planAxes(plan, series, data, relative);
    if (relative) {
        plan.reading = Charts::tr("Nearer to 1× is steadier");
        plan.caption = Charts::tr("Each point is one sample, divided by its result's median, in the order taken.");
    } else {
        plan.reading = readingText(Measure::Time);
        plan.caption = Charts::tr("Each point is one sample, in the order taken. Lines: the median of each round.");
    }
    if (!data.note.isEmpty())
        plan.caption += u' ' + data.note;
    plan.caption += u' ' + gapsText(entries);

    ScatterPlot plot = frame.layOut(plan);
    if (const SampleCount count = addSamples(plot, series, samplesPerChart); count.drawn < count.inView)
        frame.setRemark(thinnedText(count.drawn, count.inView));
    if (relative) {
        plot.addLine({plan.x.range.low, 1, plan.x.range.high, 1}, {frame.theme().text}, std::nullopt);
        return;
    }
    for (const SampleSeries& each : series)
        addRoundMedians(plot, each, {each.dot.look.color, 2});
}

} // namespace

const ChartKind samplesChart{.name = "samples",
                             .title = QT_TRANSLATE_NOOP("Charts", "Samples"),
                             .usesScale = true,
                             .collect = collectSamples,
                             .draw = drawSamples};

} // namespace layerbench
