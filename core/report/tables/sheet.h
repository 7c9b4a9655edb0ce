/// A table whose cells know their numbers, so that it can be sorted by value and given in one unit.
#pragma once

#include "core/report/tables/table.h"

#include <optional>

namespace layerbench {

struct Cell
{
    std::string text;
    std::optional<double> number; ///< to sort by
};

enum class CellKind {
    Text,
    Number,
    Time, ///< its number is in nanoseconds
};

enum class TimeUnits {
    PerCell, ///< for reading: 500 ms beside 1.50 s
    One,     ///< for files that scripts and papers take in: named in the headings
};

struct Sheet
{
    struct Heading
    {
        std::string title;
        CellKind kind = CellKind::Text;
    };

    std::vector<Heading> headings;
    std::vector<std::vector<Cell>> rows;

    Table table(TimeUnits units) const;
};

Cell timeCell(double nanoseconds);

} // namespace layerbench
