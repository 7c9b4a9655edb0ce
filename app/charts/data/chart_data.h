/// All that a chart shows, taken from a report and independent of it afterwards.
#pragma once

#include "app/charts/data/box_figures.h"
#include "app/charts/data/chart_options.h"
#include "app/charts/data/theme.h"
#include "app/charts/data/value_scale.h"
#include "core/report/analysis/curves.h"
#include "core/report/analysis/efficiency.h"

#include <QStringList>

#include <set>

namespace layerbench {

struct Series
{
    QString label;
    Look look;
};

/// A result set against its baseline.
struct SpeedUp
{
    double factor = 1; ///< the baseline's time over the result's
    std::optional<Range> interval;
    double confidence = 0;
    Change change = Change::Unrepeated;
    QString baseline; ///< the contender on the other side
    double baselineTime = 0;
    double time = 0;
    std::optional<Doubt> doubt;
    bool tookNoTurns = false; ///< although both are of one run
    bool countsInMean = true;

    /// Whether it was measured often enough to judge by, and is no clear gain or loss.
    bool isUnclear() const { return change == Change::Same || change == Change::Undecided; }
};

/// One result.
struct Entry
{
    std::size_t result = 0;    ///< in the report
    std::size_t caseIndex = 0; ///< in ChartData::cases
    Pass pass = Pass::Forward;
    std::size_t contender = 0; ///< in ChartData::contenders
    std::size_t group = 0;     ///< in ChartData::groups
    std::size_t series = 0;    ///< in ChartData::series
    double x = 0;              ///< only in a line chart
    double work = 1;           ///< of one call, in the unit of the throughput
    std::optional<Origin> origin;
    bool isAgainstOwn = false; ///< its baseline times LayerBench's own code

    std::optional<Summary> times;
    bool isPerExample = false; ///< of its times
    /// The times as the chart's measure, positive or unknown; so `min` is the highest throughput. Without them, see
    /// `gap`.
    std::optional<Summary> values;
    std::optional<BoxFigures> box;        ///< in the chart's measure; only in a box chart
    std::optional<SpeedUp> speedUp;       ///< only in the kinds that compare
    std::optional<Range> spread;          ///< the 5th to the 95th percentile of the samples, in the chart's measure
    std::vector<double> samples;          ///< in the chart's measure, rising; only in a swarm of one case
    std::vector<Samples> rounds;          ///< in nanoseconds; only in a chart of samples
    std::optional<Efficiency> efficiency; ///< all positive; only in a roofline chart
    std::optional<std::size_t> roof;      ///< in ChartData::roofs

    QString gap; ///< why there is nothing to draw, in a word or two
    QString reason;
    bool failed = false; ///< the gap is a fault, unlike an unsupported case or one that is not timed yet

    /// Whether its values rest on a time of LayerBench's own code.
    bool isMarked() const { return values && (origin == Origin::Own || isAgainstOwn); }
};

/// With more kinds of line than this, all are solid.
inline constexpr std::size_t distinctDashCount = 5;

/// One line of a line chart.
struct Trace
{
    QString pattern; ///< what its cases share
    QString contender;
    std::vector<std::size_t> entries; ///< in ChartData::entries, from left to right
    std::size_t dash = 0;             ///< in ChartData::dashes
};

/// Where one backend overtakes another.
struct Crossing
{
    Lead before;
    Lead after;
    QString sentence;
};

/// One bar of a breakdown.
struct Stack
{
    struct Segment
    {
        std::size_t entry = 0; ///< in ChartData::entries
        double time = 0;
    };

    QString model;
    QString section; ///< empty where all are of one model and pass
    QString label;
    QString note;
    std::vector<Segment> segments;
    double total = 0;
    bool isIncomplete = false;
};

struct ChartData
{
    ChartOptions options; ///< with the axis and the colour that were chosen
    QStringList cases;
    std::set<Pass> passes;
    std::vector<Series> contenders;
    QStringList groups;         ///< the values of the axis
    std::vector<Series> series; ///< the values of the colour; in the kinds that compare, the baseline's rivals
    std::vector<Entry> entries;
    std::vector<Roof> roofs;   ///< only in a roofline chart of one source
    QString axisName;          ///< as it stands in a sentence
    bool isPerExample = false; ///< throughput is all that is known, so no time is per call
    bool isImported = false;   ///< some result is another tool's
    std::size_t sourceCount = 0;
    bool hasUnchecked = false; ///< one of our own results could not be held against the reference
    bool hasDisturbed = false; ///< some result has rounds that other programs disturbed
    QString baseline;          ///< its label, in a chart of speed-ups
    QString note;              ///< for the caption, on how results were matched
    QString footer;
    std::set<QString> hidden; ///< labels of the legend's keys that are switched off

    std::vector<Stack> stacks; ///< only in a breakdown

    // Only in a line chart.
    std::vector<Trace> traces;
    QStringList dashes; ///< what each stands for
    std::vector<Crossing> crossings;
    QString againstTitle;
    QString againstName;     ///< as it stands in a sentence
    QString throughputTitle; ///< where that is not of calls

    /// Whether some entry has values.
    bool hasValues() const;
    bool hasMarked() const;
    bool isOfOneCase() const { return cases.size() == 1; }
    /// What an entry is drawn at for a statistic. A mean and a median stand in for each other, unless both are drawn.
    std::optional<double> valueOf(const Entry& entry, Statistic statistic) const;
};

/// `shown` holds indices into the report's results. Options that the kind does not offer get the values that it
/// works with.
ChartData makeChartData(const Report& report, const std::vector<std::size_t>& shown, const ChartOptions& options);

} // namespace layerbench
