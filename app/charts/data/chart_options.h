/// What a user can choose about a chart.
#pragma once

#include "core/compare/matching.h"
#include "core/report/analysis/fields.h"

#include <QString>

namespace layerbench {

enum class Measure {
    Time,       ///< nanoseconds per call
    Throughput, ///< calls per second
    SpeedUp,    ///< the baseline's time over the contender's
    Tokens,     ///< per second, of a language model's case
    MemoryRoof, ///< its share of the main memory's bandwidth, in percent
};
inline constexpr auto measureNames = enumNames<Measure>("time", "throughput", "speedup", "tokens", "memory-roof");

enum class AxisScale {
    Automatic, ///< logarithmic once values span 30x
    Linear,
    Log,
};
inline constexpr auto axisScaleNames = enumNames<AxisScale>("auto", "linear", "log");

/// How a figure is dressed for a paper or a slide. It changes nothing of what is drawn.
struct FigureStyle
{
    bool isBare = false;                ///< without title, caption and footer
    bool hasPatterns = false;           ///< on bars, for print without colour
    QString xLabel;                     ///< under the plot; empty for the automatic one
    QString yLabel;                     ///< on its left
    std::map<QString, QString> renames; ///< by the names that ChartData::names lists
};

struct ChartOptions
{
    std::string kind = "swarm";                             ///< the name of a ChartKind
    std::optional<Statistic> statistic = Statistic::Median; ///< nothing for all four
    std::string axis;                                       ///< a key of Fields; empty for an automatic choice
    std::string colour;                                     ///< likewise
    Measure measure = Measure::Time;
    std::optional<Contender> baseline; ///< for speed-ups within one source; by default the first contender shown
    AxisScale scale = AxisScale::Automatic;
    QString title;              ///< empty for an automatic one
    std::string baselineSource; ///< for the kinds that compare; by default the first source shown
    Matching matching = Matching::Automatic;
    std::string against;      ///< the key of one of the kind's axes, or a history's tag; by default the first
    bool showsShares = false; ///< a breakdown's bars are all 100% long
    FigureStyle style;
};

} // namespace layerbench
