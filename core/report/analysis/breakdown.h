/// How a model's time divides among its layers, each of which was timed as a case of its own.
#pragma once

#include "core/report/data/report.h"
#include "core/report/tables/sheet.h"

#include <span>

namespace layerbench {

/// Of one result of a model. Times are medians, in nanoseconds.
struct Breakdown
{
    struct Share
    {
        std::optional<std::size_t> result; ///< in the report; nothing unless it is timed
        double time = 0;                   ///< of all the model's layers that are this case
    };

    std::size_t model = 0;     ///< in the report
    std::vector<Share> shares; ///< one for each of its parts
    double total = 0;
    std::size_t missing = 0; ///< the parts that have no time
};

/// For those of the shown results that have one, grouped by case and pass.
std::vector<std::vector<Breakdown>> breakdownsOf(const Report& report, std::span<const std::size_t> shown);

/// The case and the pass of a group.
std::string breakdownTitle(const Report& report, const std::vector<Breakdown>& group);
/// A row for each case, the costliest first, with its text in the first cell; then one for the sum, and one for the
/// whole model.
Sheet breakdownSheet(const Report& report, const std::vector<Breakdown>& group);
inline constexpr std::size_t breakdownSummaryRows = 2;

} // namespace layerbench
