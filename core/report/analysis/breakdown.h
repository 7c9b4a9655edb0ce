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
/// The positions of the model's parts, the costliest on the fastest contender first.
std::vector<std::size_t> partsByCost(const Report& report, const std::vector<Breakdown>& group);
/// "conv1, conv2", or "conv1 and 5 more".
std::string namesText(const ModelPart& part);
/// "The costliest layer is conv1 (Conv2D), with 23% of the layers' time on oneDNN." It goes by the fastest contender.
std::string costliestLayerSentence(const Report& report, const std::vector<Breakdown>& group);
/// A row for each part, in that order, with the layers' names in the first cell and their case in the last; then one
/// for the sum, and one for the whole model.
Sheet breakdownSheet(const Report& report, const std::vector<Breakdown>& group);

} // namespace layerbench
