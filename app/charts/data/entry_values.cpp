#include "app/charts/data/entry_values.h"

#include "app/charts/data/chart_wording.h"
#include "app/charts/data/entry_matches.h"
#include "core/report/analysis/efficiency.h"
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

/// For tokens per second, or the share of the memory roof in percent. Tells whether the result has that figure.
bool addLanguageDividend(Entry& entry, const Report& report, Measure measure)
{
    const Result& result = report.results[entry.result];
    const bool isShare = measure == Measure::MemoryRoof;
    const std::optional<double> atMedian =
        isShare ? efficiencyOf(report, result).value_or(Efficiency()).shareOfMemoryRoof : tokensPerSecondOf(result);
    if (atMedian)
        entry.dividend = (isShare ? 100 : 1) * *atMedian * entry.times.value().typical();
    else
        entry.gap = result.metrics[Metric::Tokens] ? Charts::tr("Not from memory") : Charts::tr("No tokens");
    return atMedian.has_value();
}

double valueAt(const Entry& entry, double time)
{
    return entry.dividend ? *entry.dividend / time : time;
}

} // namespace

std::optional<Summary> drawableTimes(const Result& result)
{
    std::optional<Summary> times = result.isTimed() ? result.stats : std::nullopt;
    if (result.hasThroughputOnly())
        times = Summary{1e9 / *result.metrics[Metric::ExamplesPerSecond], unknownFigure, unknownFigure, unknownFigure};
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
        if (measure == Measure::Throughput)
            entry.dividend = 1e9 * entry.work;
        if ((measure == Measure::Tokens || measure == Measure::MemoryRoof) &&
            !addLanguageDividend(entry, report, measure))
            continue;
        if (measure == Measure::SpeedUp) {
            const auto base = baselines.find({result.caseTitle(), result.pass});
            if (base == baselines.end()) {
                entry.gap = Charts::tr("No baseline");
                continue;
            }
            entry.dividend = baselineTime(entry, data, report, base->second);
            entry.isAgainstOwn = timesOwnCode(report.results[base->second]);
        }
        const Summary& times = *entry.times;
        entry.values = {valueAt(entry, times.mean), valueAt(entry, times.median), valueAt(entry, times.min),
                        valueAt(entry, times.max)};
    }
}

RankedSamples samplesOf(const Entry& entry, const Report& report)
{
    if (!entry.values)
        return RankedSamples(std::span<const Samples>());
    // Groups count the same: our own rounds, or all of another tool's samples.
    const Result& result = report.results[entry.result];
    std::vector<Samples> groups =
        result.isImported() ? std::vector<Samples>{allSamples(result.rounds)} : countedRounds(result);
    for (Samples& group : groups) {
        std::erase_if(group, [](double time) { return !isDrawable(time); });
        std::ranges::transform(group, group.begin(), [&](double time) { return valueAt(entry, time); });
    }
    return RankedSamples(groups);
}

void addSpreads(ChartData& data, const Report& report)
{
    for (Entry& entry : data.entries) {
        if (const RankedSamples samples = samplesOf(entry, report); samples.values().size() > 1)
            entry.spread = {samples.quantile(0.05), samples.quantile(0.95)};
    }
}

} // namespace layerbench
