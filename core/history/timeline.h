/// Puts results in the order of their dates, or of a tag's values.
#pragma once

#include "core/report/data/report.h"

namespace layerbench {

inline constexpr std::string_view dateAxis = "date";

/// One date, or one value of the tag.
struct HistoryPlace
{
    std::string value; ///< as the report has it
    std::string label; ///< for people: a date without a needless time of day, or a short hash
    double x = 0;      ///< days since 1970, or for a tag 1, 2, 3 and so on
};

struct PlacedResult
{
    std::size_t result = 0;
    const Report* source = nullptr;
    std::size_t place = 0;
    double days = 0;          ///< its date, as in HistoryPlace; infinite without one
    bool hasOwnPlace = false; ///< another tool has recorded it with the result, and not with the report
};

struct Timeline
{
    std::vector<HistoryPlace> places;
    std::vector<PlacedResult> results; ///< by place, and within one by date
    std::vector<std::string> leftOut;  ///< the names of the sources with results that have no place
};

/// "date", the tags, and those columns of other tools in which the results of one case differ.
std::vector<std::string> historyAxes(const Report& report);

/// `against` is one of those. It must not outlive the report.
Timeline timelineOf(const Report& report, std::span<const std::size_t> shown, const std::string& against);

/// The sources with a result that has no place along `against`. A report that is not combined is its own source.
std::vector<const Report*> sourcesWithout(const Report& report, const std::string& against);

/// Whether a tag or a column of this name holds the date.
bool namesDate(std::string_view name);

} // namespace layerbench
