/// The plain figures of a result. Files, tables and the details take all that they know of one from its row here.
#pragma once

#include "core/text/message.h"

#include <array>
#include <optional>

namespace layerbench {

enum class Metric {
    Setup,
    FirstCall,
    MemoryEstimate,
    PeakMemory,
    ExamplesPerSecond, ///< from another tool, where that is all that is known; never set against a time per call
};

enum class MetricUnit { Nanoseconds, Bytes, PerSecond };

struct MetricRow
{
    Metric metric;
    const char* key; ///< in JSON and CSV
    MetricUnit unit;
    const char* title = nullptr;   ///< in the details. Without one, it is neither there nor in CSV
    const char* heading = nullptr; ///< of a column that is shown wherever a result has the figure
    bool isInStats = false;        ///< JSON holds it under `stats`
};

/// In the order of the enum.
inline constexpr std::array metricRows{
    MetricRow{Metric::Setup, "setup_ns", MetricUnit::Nanoseconds, QT_TRANSLATE_NOOP("Details", "Set-up")},
    MetricRow{Metric::FirstCall, "first_call_ns", MetricUnit::Nanoseconds, QT_TRANSLATE_NOOP("Details", "First call")},
    MetricRow{Metric::MemoryEstimate, "memory_estimate_bytes", MetricUnit::Bytes},
    MetricRow{Metric::PeakMemory, "peak_memory_bytes", MetricUnit::Bytes, QT_TRANSLATE_NOOP("Details", "Peak memory")},
    MetricRow{Metric::ExamplesPerSecond, "examples_per_second", MetricUnit::PerSecond,
              QT_TRANSLATE_NOOP("Details", "Examples per second"), QT_TRANSLATE_NOOP("Columns", "Examples/s"), true},
};

constexpr const MetricRow& metricRow(Metric metric)
{
    return metricRows.at(static_cast<std::size_t>(metric));
}

/// Each in the unit of its row.
class Metrics
{
public:
    std::optional<double>& operator[](Metric metric) { return m_values.at(static_cast<std::size_t>(metric)); }
    std::optional<double> operator[](Metric metric) const { return m_values.at(static_cast<std::size_t>(metric)); }

private:
    std::array<std::optional<double>, metricRows.size()> m_values;
};

} // namespace layerbench
