/// The columns in which people read results, shared by the window's table and the printed ones.
#pragma once

#include "core/report/efficiency.h"
#include "core/report/labels.h"
#include "core/report/verdicts.h"

namespace layerbench {

/// A report, with what its cells share worked out once. It must not outlive the report.
struct ResultRows
{
    explicit ResultRows(const Report& shown)
        : report(&shown), labels(shown.results), standings(standingsOf(shown.results))
    {
    }

    const Result& operator[](std::size_t row) const { return report->results[row]; }

    const Report* report;
    ContenderLabels labels;
    std::vector<std::optional<Standing>> standings;
};

struct Cell
{
    std::string text;
    std::optional<double> number; ///< to sort by
};

enum class ResultColumn {
    Case,
    Pass,
    Backend,
    Mean,
    Median,
    Min,
    Max,
    Check,
    Verdict,
    Interval,
    Flops,
    Bandwidth,
    ShareOfPeak,
    Memory,
};

struct Column
{
    std::string title;
    std::string explanation;
    bool isNumeric = false;
    Cell (*cell)(const ResultRows& rows, std::size_t row) = nullptr;
};

/// In the order of ResultColumn.
const std::vector<Column>& resultColumns();

} // namespace layerbench
