/// What a user can choose about a chart.
#pragma once

#include "core/protocol/contender.h"
#include "core/stats/summary.h"

#include <QString>

namespace layerbench {

// GCC holds that a scoped enumerator shadows the type of the same name.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
enum class ChartKind { Swarm, Bar, Roofline, Samples };
#pragma GCC diagnostic pop
inline constexpr auto chartKindNames = enumNames<ChartKind>("swarm", "bar", "roofline", "samples");

enum class Grouping { Backend, Case };
inline constexpr auto groupingNames = enumNames<Grouping>("backend", "case");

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
    Grouping grouping = Grouping::Backend;
    Measure measure = Measure::Time;
    std::optional<Contender> baseline; ///< for SpeedUp; by default the first contender shown
    AxisScale scale = AxisScale::Automatic;
    QString title; ///< empty for an automatic one
};

} // namespace layerbench
