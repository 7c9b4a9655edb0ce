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
    std::string kind = "swarm";                             ///< the name of a ChartKind
    std::optional<Statistic> statistic = Statistic::Median; ///< nothing for all four
    std::string axis = fields::backend; ///< a key of Fields; one that the report lacks stands for the default
    std::string colour;                 ///< likewise; empty for an automatic choice
    Measure measure = Measure::Time;
    std::optional<Contender> baseline; ///< for speed-ups within one source; by default the first contender shown
    AxisScale scale = AxisScale::Automatic;
    QString title;              ///< empty for an automatic one
    std::string baselineSource; ///< for the kinds that compare; by default the first source shown
    Matching matching = Matching::Automatic;
    std::string against; ///< the key of one of the kind's axes; by default the first
};

} // namespace layerbench
