/// What a user can choose about a chart.
#pragma once

#include "core/compare/matching.h"
#include "core/report/analysis/fields.h"

#include <QString>

namespace layerbench {

enum class ChartKind { Swarm, Bar, Roofline, Samples, Box, SpeedUp, HeatMap, Line, Breakdown };
inline constexpr auto chartKindNames =
    enumNames<ChartKind>("swarm", "bar", "roofline", "samples", "box", "speedup", "heatmap", "line", "breakdown");

enum class Measure {
    Time,       ///< nanoseconds per call
    Throughput, ///< calls per second
    SpeedUp,    ///< the baseline's time over the contender's
};
inline constexpr auto measureNames = enumNames<Measure>("time", "throughput", "speedup");

enum class AxisScale {
    Automatic, ///< logarithmic once values span 30x
    Linear,
    Log,
};
inline constexpr auto axisScaleNames = enumNames<AxisScale>("auto", "linear", "log");

struct ChartOptions
{
    ChartKind kind = ChartKind::Swarm;
    std::optional<Statistic> statistic = Statistic::Median; ///< nothing for all four
    std::string axis = fields::backend; ///< a key of Fields; one that the report lacks stands for the default
    std::string colour;                 ///< likewise; empty for an automatic choice
    Measure measure = Measure::Time;
    std::optional<Contender> baseline; ///< for speed-ups within one source; by default the first contender shown
    AxisScale scale = AxisScale::Automatic;
    QString title;              ///< empty for an automatic one
    std::string baselineSource; ///< for the kinds that compare; by default the first source shown
    Matching matching = Matching::Automatic;
    std::string against; ///< the key of a line chart's swept value; by default the one with the most steps
};

} // namespace layerbench
