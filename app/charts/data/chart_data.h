/// All that a chart shows, taken from a report and independent of it afterwards.
#pragma once

#include "app/charts/data/chart_options.h"
#include "app/charts/data/theme.h"
#include "app/charts/data/value_scale.h"
#include "core/report/analysis/columns.h"

#include <QStringList>

#include <any>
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
    double x = 0;              ///< along an axis of numbers
    double work = 1;           ///< of one call, in the unit of the throughput
    std::optional<Origin> origin;
    bool isAgainstOwn = false; ///< its baseline times LayerBench's own code
    bool isWinner = false;     ///< of its race

    std::optional<Summary> times;
    bool isPerExample = false; ///< of its times
    /// The times as the chart's measure, positive or unknown; so `min` is the highest throughput. Without them, see
    /// `gap`.
    std::optional<Summary> values;
    std::optional<double> dividend; ///< a value is this over a time; without it, values are times
    std::optional<SpeedUp> speedUp; ///< only in the kinds that compare
    std::optional<Range> spread;    ///< see addSpreads()
    std::any extra;                 ///< of a type that only the chart's kind knows

    QString gap; ///< why there is nothing to draw, in a word or two
    QString reason;
    bool failed = false; ///< the gap is a fault, unlike an unsupported case or one that is not timed yet

    /// Whether its values rest on a time of LayerBench's own code.
    bool isMarked() const { return values && (origin == Origin::Own || isAgainstOwn); }
};

struct ChartData
{
    ChartOptions options; ///< with the axis and the colour that were chosen
    QString title;
    QString pattern; ///< what all cases share, where they differ in one number
    QString axes;    ///< what they measure, where the options do not tell; a zoom lasts while this stays
    QStringList cases;
    QStringList caseLabels; ///< for each case, its short label
    std::set<Pass> passes;
    std::vector<Series> contenders;
    QStringList groups;         ///< the values of the axis
    std::vector<Series> series; ///< the values of the colour; in the kinds that compare, the baseline's rivals
    std::vector<Entry> entries;
    QString axisName;          ///< as it stands in a sentence
    bool isPerExample = false; ///< throughput is all that is known, so no time is per call
    bool isImported = false;   ///< some result is another tool's
    bool compares = false;     ///< the series are rivals of a baseline
    std::size_t sourceCount = 0;
    bool hasUnchecked = false; ///< one of our own results could not be held against the reference
    QString baseline;          ///< its label, in a chart of speed-ups
    QString note;              ///< for the caption
    QString footer;
    std::set<QString> hidden; ///< labels of the legend's keys that are switched off
    std::any extra;           ///< of a type that only the chart's kind knows

    QStringList names; ///< all that the user could rename, as it is called without that

    /// What the user calls a series, a group or an axis, whose name is then among `names`.
    QString named(const QString& name);
    bool hasMarked() const;
    bool hasWinner() const;
    bool isOfOneCase() const { return cases.size() == 1; }
    /// What an entry is drawn at for a statistic. A mean and a median stand in for each other, unless both are drawn.
    std::optional<double> valueOf(const Entry& entry, Statistic statistic) const;
};

/// A backend's new name also stands in the labels of its contenders, such as "Eigen, 1 thread".
QString renamed(const QString& name, const std::map<QString, QString>& renames);

/// What a kind of chart takes its data from.
struct ChartInput
{
    const Report& report;
    const std::vector<std::size_t>& shown; ///< indices into the report's results, at least one
    const ResultRows& rows;
    const Fields& known = rows.fields;
    std::map<Contender, Look> looks = contenderLooks(report.results);
};

/// The key of the field that colours stand for, where the user has chosen none.
using ColourChoice = const char* (*)(const ChartData& data, const ChartInput& input);

/// Sorts the entries by the axis and the colour, and gives them their figures. Where there are no entries yet, each
/// shown result gets one. Without `automaticColour`, colours stand for backends.
void collectResults(ChartData& data, const ChartInput& input, ColourChoice automaticColour = nullptr);

/// Sets the shown results against a baseline. With nothing to compare there are no series, and the note says why.
void collectMatches(ChartData& data, const ChartInput& input);

} // namespace layerbench
