/// The columns in which people read results, shared by the window's table and the printed ones.
#pragma once

#include "core/report/analysis/fields.h"
#include "core/report/analysis/verdicts.h"
#include "core/report/tables/sheet.h"

#include <functional>

namespace layerbench {

/// A report, with what its cells share worked out once. It must not outlive the report.
struct ResultRows : Ranking
{
    explicit ResultRows(const Report& shown) : Ranking(shown.results), report(&shown), fields(shown) {}

    const Result& operator[](std::size_t row) const { return report->results[row]; }
    bool isWinner(std::size_t row) const
    {
        return standings[row] && standings[row]->isBest && standings[row]->comparison.outcome == Outcome::Winner;
    }

    const Report* report;
    Fields fields;
};

/// The keys of the columns that code refers to.
namespace columns {
inline constexpr auto caseText = "case";
inline constexpr auto pass = "pass";
inline constexpr auto backend = "backend";
inline constexpr auto median = "median";
inline constexpr auto check = "check";
inline constexpr auto verdict = "verdict";
inline constexpr auto interval = "interval";
} // namespace columns

struct Column
{
    std::string key; ///< the same in every language
    std::string title;
    std::string explanation;
    CellKind kind = CellKind::Text;
    std::function<Cell(const ResultRows& rows, std::size_t row)> cell;
    bool isShownByDefault = true;
};

/// The case first. Those that only other tools fill are there when one of their results does, and the other way round.
std::vector<Column> columnsFor(const ResultRows& rows);

/// Of the columns that are shown by default.
Sheet resultsSheet(const ResultRows& rows, std::span<const std::size_t> shown);

} // namespace layerbench
