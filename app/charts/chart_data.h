/// All that a chart shows, taken from a report and independent of it afterwards.
#pragma once

#include "app/charts/chart_options.h"
#include "app/charts/theme.h"
#include "app/charts/value_scale.h"
#include "core/report/efficiency.h"

#include <QStringList>

#include <set>

namespace layerbench {

struct Series
{
    QString label;
    Look look;
};

/// A case in one pass.
struct Workload
{
    QString caseText;
    Pass pass = Pass::Forward;
};

/// One result.
struct Entry
{
    std::size_t result = 0;    ///< in the report
    std::size_t workload = 0;  ///< in ChartData::workloads
    std::size_t contender = 0; ///< in ChartData::contenders
    std::size_t layer = 0;     ///< in ChartData::layers

    std::optional<Summary> times;
    /// The times as the chart's measure, all positive; so `min` is the highest throughput. Without them, see `gap`.
    std::optional<Summary> values;
    std::optional<Range> spread;          ///< the 5th to the 95th percentile of the samples, in the chart's measure
    std::vector<double> samples;          ///< in the chart's measure; only in a chart of one case
    std::vector<Samples> rounds;          ///< in nanoseconds; only in a chart of samples
    std::optional<Efficiency> efficiency; ///< all positive; only in a roofline chart
    std::optional<std::size_t> roof;      ///< in ChartData::roofs

    QString gap; ///< why there is nothing to draw, in a word or two
    QString reason;
    bool failed = false; ///< the gap is a fault, unlike an unsupported case or one that is not timed yet
};

struct ChartData
{
    ChartOptions options;
    std::vector<Workload> workloads;
    std::vector<Series> contenders;
    std::vector<Series> layers;
    std::vector<Entry> entries;
    std::vector<Roof> roofs; ///< only in a roofline chart
    std::size_t caseCount = 0;
    std::optional<Pass> onlyPass;
    QString baseline; ///< its label, in a chart of speed-ups
    QString footer;
    std::set<QString> hidden; ///< labels of the legend's keys that are switched off

    /// Whether some entry has values.
    bool hasValues() const;
};

/// The rounds of a timed result, less what no axis could show. Nothing if no sample is left.
std::vector<Samples> drawableRounds(const Result& result);

/// `shown` holds indices into the report's results. Options that do not apply to the kind are put back to their
/// defaults.
ChartData makeChartData(const Report& report, const std::vector<std::size_t>& shown, const ChartOptions& options);

} // namespace layerbench
