/// All that a chart shows, taken from a report and independent of it afterwards.
#pragma once

#include "app/charts/chart_options.h"
#include "app/charts/theme.h"
#include "app/charts/value_scale.h"
#include "core/report/report.h"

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
    std::optional<Range> spread; ///< the 5th to the 95th percentile of the samples, in the chart's measure
    std::vector<double> samples; ///< in the chart's measure; only in a chart of one case

    QString gap; ///< why there are no values, in a word or two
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
    std::size_t caseCount = 0;
    std::optional<Pass> onlyPass;
    QString baseline; ///< its label, in a chart of speed-ups
    QString footer;
    std::set<QString> hidden; ///< labels of the legend's keys that are switched off

    /// Whether some entry has values.
    bool hasValues() const;
};

/// `shown` holds indices into the report's results.
ChartData makeChartData(const Report& report, const std::vector<std::size_t>& shown, const ChartOptions& options);

} // namespace layerbench
