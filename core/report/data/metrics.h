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
    Tokens,            ///< that one call takes, in a language model's case
    ModelBlocks,       ///< of the model whose one block the case is
    WeightCopies,      ///< that the calls went through. Only a result whose weights come from memory has it
    QuantizationError, ///< the relative L2 distance of its output from that of the unquantised case
    OutputProjection,  ///< its share of the bytes that a block's whole model reads for a token
};

enum class MetricUnit { Nanoseconds, Bytes, PerSecond, Count, Share };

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
    MetricRow{Metric::Tokens, "tokens_per_call", MetricUnit::Count, QT_TRANSLATE_NOOP("Details", "Tokens per call")},
    MetricRow{Metric::ModelBlocks, "model_blocks", MetricUnit::Count,
              QT_TRANSLATE_NOOP("Details", "Blocks in the model")},
    MetricRow{Metric::WeightCopies, "weight_copies", MetricUnit::Count,
              QT_TRANSLATE_NOOP("Details", "Copies of the weights")},
    MetricRow{Metric::QuantizationError, "quantization_error", MetricUnit::Share,
              QT_TRANSLATE_NOOP("Details", "Quantisation error")},
    MetricRow{Metric::OutputProjection, "output_projection_share", MetricUnit::Share,
              QT_TRANSLATE_NOOP("Details", "Output projection's share")},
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
