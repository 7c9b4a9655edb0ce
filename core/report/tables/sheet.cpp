#include "core/report/tables/sheet.h"

#include "core/report/data/labels.h"
#include "core/text/strings.h"

#include <cmath>

namespace layerbench {
namespace {

struct Unit
{
    const char* name;
    double nanoseconds;
};

/// The largest in which the shortest time is still 0.1 or more.
Unit commonUnit(const Sheet& sheet)
{
    double shortest = HUGE_VAL;
    for (const std::vector<Cell>& row : sheet.rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            if (sheet.headings[column].kind == CellKind::Time)
                shortest = std::min(shortest, row[column].number.value_or(HUGE_VAL));
        }
    }
    for (const Unit unit : {Unit{"s", 1e9}, Unit{"ms", 1e6}, Unit{"µs", 1e3}}) {
        if (shortest >= 0.1 * unit.nanoseconds)
            return unit;
    }
    return {"ns", 1};
}

} // namespace

Table Sheet::table(TimeUnits units) const
{
    const Unit unit = commonUnit(*this);
    const auto isConverted = [&](const Heading& heading) {
        return units == TimeUnits::One && heading.kind == CellKind::Time;
    };
    Table result;
    for (const Heading& heading : headings) {
        result.headings.push_back(
            {isConverted(heading) ? Message("%1 (%2)").arg(heading.title, unit.name) : heading.title,
             heading.kind != CellKind::Text});
    }
    for (const std::vector<Cell>& row : rows) {
        std::vector<std::string>& texts = result.rows.emplace_back();
        for (const Cell& cell : row) {
            const bool converts = isConverted(headings[texts.size()]) && cell.number;
            texts.push_back(converts ? roundedText(*cell.number / unit.nanoseconds) : cell.text);
        }
    }
    return result;
}

Cell timeCell(double nanoseconds)
{
    return {durationText(nanoseconds), nanoseconds};
}

} // namespace layerbench
