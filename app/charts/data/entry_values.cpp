#include "app/charts/data/entry_values.h"

#include "app/charts/data/chart_wording.h"
#include "app/charts/data/entry_matches.h"
#include "core/report/data/origins.h"

#include <algorithm>

namespace layerbench {
namespace {

/// Rules out what no axis could show, such as zero or NaN from a damaged file.
bool isDrawable(double nanoseconds)
{
    return nanoseconds > 1e-6 && nanoseconds < 1e18;
}

/// The baseline's result for each case and pass.
std::map<WorkloadKey, std::size_t> baselineResults(const ChartData& data, const Report& report,
                                                   const Contender& baseline)
{
    const Statistic statistic = data.options.statistic.value_or(Statistic::Median);
    std::map<WorkloadKey, std::size_t> bases;
    for (const std::size_t index : report.allIndices()) {
        const Result& result = report.results[index];
        if (result.contender != baseline || result.hasThroughputOnly() != data.isPerExample)
            continue;
        if (const std::optional<Summary> own = drawableTimes(result); own && own->has(own->nearestKnown(statistic)))
            bases.try_emplace({result.caseTitle(), result.pass}, index);
    }
    return bases;
}

/// The time that is a speed-up of 1 for this entry. For the median, it makes the figure the pair's one ratio.
double baselineTime(const Entry& entry, const ChartData& data, const Report& report, std::size_t base)
{
    const Statistic statistic = data.options.statistic.value_or(Statistic::Median);
    const Summary times = *drawableTimes(report.results[base]);
    if (statistic == Statistic::Median) {
        if (const double time = entry.times->typical() / matchOfPair(report, base, entry.result).comparison.ratio;
            isDrawable(time))
            return time;
    }
    return times.value(times.nearestKnown(statistic));
}

/// The samples behind a result's figures, in groups that count the same: our own rounds, or all of another tool's.
std::vector<Samples> samplesBehindFigures(const Result& result)
{
    std::vector<Samples> groups =
        result.isImported() ? std::vector<Samples>{allSamples(result.rounds)} : countedRounds(result);
    for (Samples& group : groups)
        std::erase_if(group, [](double time) { return !isDrawable(time); });
    return groups;
}

/// A rate is `dividend` over the time. Without one, times stay as they are.
void addValues(Entry& entry, const ChartData& data, const Result& result, std::optional<double> dividend)
{
    const auto measured = [&](double time) { return dividend ? *dividend / time : time; };
    const Summary& times = *entry.times;
    entry.values = {measured(times.mean), measured(times.median), measured(times.min), measured(times.max)};

    const ChartKind kind = data.options.kind;
    const bool keepsSamples = kind == ChartKind::Swarm && data.isOfOneCase();
    const bool hasWhiskers = kind == ChartKind::Bar || kind == ChartKind::Line;
    if (!keepsSamples && !hasWhiskers && kind != ChartKind::Box)
        return;
    std::vector<Samples> groups = samplesBehindFigures(result);
    for (Samples& group : groups)
        std::ranges::transform(group, group.begin(), measured);
    const RankedSamples samples(groups);
    if (keepsSamples) {
        entry.samples = samples.values();
    } else if (samples.values().size() > 1 && hasWhiskers) {
        entry.spread = {samples.quantile(0.05), samples.quantile(0.95)};
    } else if (samples.values().size() > 1) {
        entry.box = boxFiguresOf(samples, entry.values->typical());
    }
}

void addRounds(Entry& entry, const Result& result)
{
    entry.rounds = drawableRounds(result);
    if (entry.rounds.empty())
        entry.gap = Charts::tr("No samples");
}

/// Of operations or bytes per second. Like isDrawable(), it rules out what only a damaged file holds.
bool isRate(double rate)
{
    return rate > 1e-3 && rate < 1e24;
}

bool isDrawable(const Roof& roof)
{
    return isRate(roof.flopsPerSecond) && std::ranges::all_of(roof.levels, isRate, &MemoryRoof::bytesPerSecond);
}

void addEfficiency(Entry& entry, const ChartData& data, const Report& report, const Result& result)
{
    const std::optional<Efficiency> efficiency = efficiencyOf(report, result);
    if (result.cost && result.cost->flops == 0) {
        entry.gap = Charts::tr("No arithmetic");
        return;
    }
    if (!efficiency || !isRate(efficiency->flopsPerSecond) || !isRate(efficiency->bytesPerSecond)) {
        entry.gap = Charts::tr("No operation count");
        return;
    }
    entry.efficiency = efficiency;
    const Roof* roof = roofOver(data.roofs, result);
    if (roof && isDrawable(*roof))
        entry.roof = roof - data.roofs.data();
}

} // namespace

std::optional<Summary> drawableTimes(const Result& result)
{
    std::optional<Summary> times = result.isTimed() ? result.stats : std::nullopt;
    if (result.hasThroughputOnly())
        times = Summary{1e9 / *result.examplesPerSecond, unknownFigure, unknownFigure, unknownFigure};
    if (!times || !isDrawable(times->typical()))
        return std::nullopt;
    const auto isSound = [&](Statistic each) { return !times->has(each) || isDrawable(times->value(each)); };
    return std::ranges::all_of(allStatistics, isSound) ? times : std::nullopt;
}

std::vector<Samples> drawableRounds(const Result& result)
{
    if (!result.isTimed() || !drawableTimes(result))
        return {};
    std::vector<Samples> rounds = result.rounds;
    for (Samples& round : rounds)
        std::erase_if(round, [](double time) { return !isDrawable(time); });
    return std::ranges::all_of(rounds, &Samples::empty) ? std::vector<Samples>() : rounds;
}

void addGap(Entry& entry, const Result& result)
{
    if (result.status == Status::Ok) {
        entry.gap = Charts::tr("Not timed");
        return;
    }
    entry.gap = plainText(statusTitle(result.status));
    entry.reason = plainText(reasonText(result.reason));
    entry.failed = isFault(result.status);
}

void measureEntries(ChartData& data, const Report& report, const Contender& baseline)
{
    for (Entry& entry : data.entries) {
        entry.times = drawableTimes(report.results[entry.result]);
        entry.isPerExample = entry.times && report.results[entry.result].hasThroughputOnly();
    }
    data.isPerExample =
        std::ranges::any_of(data.entries, &Entry::isPerExample) &&
        std::ranges::all_of(data.entries, [](const Entry& each) { return !each.times || each.isPerExample; });

    const Measure measure = data.options.measure;
    const auto baselines =
        measure == Measure::SpeedUp ? baselineResults(data, report, baseline) : std::map<WorkloadKey, std::size_t>();
    for (Entry& entry : data.entries) {
        const Result& result = report.results[entry.result];
        if (!entry.times) {
            addGap(entry, result);
            continue;
        }
        if (entry.isPerExample != data.isPerExample) {
            entry.gap = Charts::tr("Per example only");
            entry.reason = Charts::tr("A time per example cannot be set against a time per call.");
            continue;
        }
        std::optional<double> dividend;
        if (measure == Measure::Throughput)
            dividend = 1e9 * entry.work;
        if (measure == Measure::SpeedUp) {
            const auto base = baselines.find({result.caseTitle(), result.pass});
            if (base == baselines.end()) {
                entry.gap = Charts::tr("No baseline");
                continue;
            }
            dividend = baselineTime(entry, data, report, base->second);
            entry.isAgainstOwn = timesOwnCode(report.results[base->second]);
        }
        addValues(entry, data, result, dividend);
        if (data.options.kind == ChartKind::Samples)
            addRounds(entry, result);
        if (data.options.kind == ChartKind::Roofline)
            addEfficiency(entry, data, report, result);
    }
}

} // namespace layerbench
