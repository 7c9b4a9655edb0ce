#include "app/charts/chart_data.h"

#include "app/charts/chart_kinds.h"
#include "app/charts/chart_wording.h"
#include "core/report/labels.h"

#include <QCoreApplication>

#include <algorithm>

namespace layerbench {
namespace {

using WorkloadKey = std::pair<std::string_view, Pass>;

/// Rules out what no axis could show, such as zero or NaN from a damaged file.
bool isDrawable(double nanoseconds)
{
    return nanoseconds > 1e-6 && nanoseconds < 1e18;
}

bool isDrawable(const Result& result)
{
    return result.isTimed() &&
           std::ranges::all_of(allStatistics, [&](Statistic each) { return isDrawable(result.stats->value(each)); });
}

/// Numbers keys in the order in which they first come.
template <typename Key>
class Numbering
{
public:
    std::size_t of(const Key& key) { return m_numbers.try_emplace(key, m_numbers.size()).first->second; }
    std::size_t size() const { return m_numbers.size(); }

private:
    std::map<Key, std::size_t> m_numbers;
};

/// Looks come from the whole report, so that a filter changes none of them.
struct Looks
{
    explicit Looks(const Report& report)
    {
        std::map<QRgb, int> variants;
        for (const Result& result : report.results) {
            layers.try_emplace(result.layer, layerLook(static_cast<int>(layers.size())));
            const std::string& backend = result.contender.backend;
            if (!contenders.contains(result.contender))
                contenders[result.contender] = contenderLook(backend, variants[backendColor(backend).rgb()]++);
        }
    }

    std::map<Contender, Look> contenders;
    std::map<std::string_view, Look> layers;
};

std::map<WorkloadKey, double> baselineTimes(const Report& report, const Contender& baseline, Statistic statistic)
{
    std::map<WorkloadKey, double> times;
    for (const Result& result : report.results) {
        if (result.contender == baseline && isDrawable(result))
            times[{result.caseText, result.pass}] = result.stats->value(statistic);
    }
    return times;
}

double percentile(Samples& samples, double share)
{
    const auto nth = samples.begin() + qRound64(share * static_cast<double>(samples.size() - 1));
    std::ranges::nth_element(samples, nth);
    return *nth;
}

/// A rate is `dividend` over the time. Without one, times stay as they are.
void addValues(Entry& entry, const Result& result, std::optional<double> dividend, bool keepSamples)
{
    const auto measured = [&](double time) { return dividend ? *dividend / time : time; };
    const Summary& times = *result.stats;
    entry.values = {measured(times.mean), measured(times.median), measured(times.min), measured(times.max)};

    Samples samples = allSamples(result.rounds);
    std::erase_if(samples, [](double time) { return !isDrawable(time); });
    std::ranges::transform(samples, samples.begin(), measured);
    if (keepSamples)
        entry.samples = samples;
    if (samples.size() > 1)
        entry.spread = {percentile(samples, 0.05), percentile(samples, 0.95)};
}

void addGap(Entry& entry, const Result& result)
{
    if (result.status == Status::Ok) {
        entry.gap = QCoreApplication::translate("Charts", "Not timed");
        return;
    }
    entry.gap = plainText(statusTitle(result.status));
    entry.reason = plainText(reasonText(result.reason));
    entry.failed = isFault(result.status);
}

void addRounds(Entry& entry, const Result& result)
{
    entry.rounds = drawableRounds(result);
    if (entry.rounds.empty())
        entry.gap = QCoreApplication::translate("Charts", "No samples");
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

void addEfficiency(Entry& entry, const Report& report, const Result& result)
{
    const std::optional<Efficiency> efficiency = efficiencyOf(report, result);
    if (efficiency && efficiency->flopsPerSecond == 0) {
        entry.gap = QCoreApplication::translate("Charts", "No arithmetic");
        return;
    }
    if (!efficiency || !isRate(efficiency->flopsPerSecond) || !isRate(efficiency->bytesPerSecond)) {
        entry.gap = QCoreApplication::translate("Charts", "No operation count");
        return;
    }
    entry.efficiency = efficiency;
    const Roof* roof = findRoof(report.roofs, result.contender.device, result.contender.threads);
    if (roof && isDrawable(*roof))
        entry.roof = roof - report.roofs.data();
}

ChartOptions applicable(ChartOptions options)
{
    const ChartKindInfo kind = infoOf(options.kind);
    const ChartOptions defaults;
    options.statistic = kind.usesStatistic ? options.statistic : defaults.statistic;
    options.grouping = kind.usesGrouping ? options.grouping : defaults.grouping;
    options.measure = kind.usesMeasure ? options.measure : defaults.measure;
    options.scale = kind.usesScale ? options.scale : defaults.scale;
    return options;
}

void measureEntries(ChartData& data, const Report& report, const Contender& baseline)
{
    const Measure measure = data.options.measure;
    const auto baselines = baselineTimes(report, baseline, data.options.statistic.value_or(Statistic::Median));
    for (Entry& entry : data.entries) {
        const Result& result = report.results[entry.result];
        if (!isDrawable(result)) {
            addGap(entry, result);
            continue;
        }
        entry.times = result.stats;
        std::optional<double> dividend;
        if (measure == Measure::Throughput)
            dividend = 1e9;
        if (measure == Measure::SpeedUp) {
            const auto time = baselines.find({result.caseText, result.pass});
            if (time == baselines.end()) {
                entry.gap = QCoreApplication::translate("Charts", "No baseline");
                continue;
            }
            dividend = time->second;
        }
        addValues(entry, result, dividend, data.caseCount == 1);
        if (data.options.kind == ChartKind::Samples)
            addRounds(entry, result);
        if (data.options.kind == ChartKind::Roofline)
            addEfficiency(entry, report, result);
    }
}

} // namespace

bool ChartData::hasValues() const
{
    return std::ranges::any_of(entries, [](const Entry& entry) { return entry.values.has_value(); });
}

std::vector<Samples> drawableRounds(const Result& result)
{
    if (!isDrawable(result))
        return {};
    std::vector<Samples> rounds = result.rounds;
    for (Samples& round : rounds)
        std::erase_if(round, [](double time) { return !isDrawable(time); });
    return std::ranges::all_of(rounds, &Samples::empty) ? std::vector<Samples>() : rounds;
}

ChartData makeChartData(const Report& report, const std::vector<std::size_t>& shown, const ChartOptions& options)
{
    ChartData data{.options = applicable(options), .footer = footerText(report)};
    if (shown.empty())
        return data;

    const Looks looks(report);
    const ContenderLabels labels(report.results);
    Numbering<WorkloadKey> workloads;
    Numbering<Contender> contenders;
    Numbering<std::string_view> layers;
    std::set<std::string_view> cases;
    std::set<Pass> passes;
    for (const std::size_t index : shown) {
        const Result& result = report.results.at(index);
        const Entry entry{.result = index,
                          .workload = workloads.of({result.caseText, result.pass}),
                          .contender = contenders.of(result.contender),
                          .layer = layers.of(result.layer)};
        if (data.workloads.size() < workloads.size())
            data.workloads.push_back({plainText(result.caseText), result.pass});
        if (data.contenders.size() < contenders.size())
            data.contenders.push_back({plainText(labels.of(result.contender)), looks.contenders.at(result.contender)});
        if (data.layers.size() < layers.size()) {
            const QString name = plainText(result.layer);
            data.layers.push_back({name.isEmpty() ? QCoreApplication::translate("Charts", "Other") : name,
                                   looks.layers.at(result.layer)});
        }
        cases.insert(result.caseText);
        passes.insert(result.pass);
        data.entries.push_back(entry);
    }
    data.caseCount = cases.size();
    if (passes.size() == 1)
        data.onlyPass = *passes.begin();

    const Contender& baseline = options.baseline ? *options.baseline : report.results[shown.front()].contender;
    if (options.kind == ChartKind::Roofline)
        data.roofs = report.roofs;
    if (data.options.measure == Measure::SpeedUp)
        data.baseline = plainText(labels.of(baseline));
    measureEntries(data, report, baseline);
    return data;
}

} // namespace layerbench
