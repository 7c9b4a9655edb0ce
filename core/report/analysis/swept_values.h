/// Finds what was varied in a report from its cases alone, so that saved and imported reports have sweeps too.
#pragma once

#include "core/report/data/result.h"

#include <span>

namespace layerbench {

/// The name of the first axis of the inputs.
inline constexpr auto batchName = "batch";

/// Where a case lies among those that differ from it in one value only.
struct SweptValue
{
    std::string value;
    std::string pattern; ///< what those cases share: `Dense(units=256)@{batch}x768`
};

/// By the value's name, then by the case's title.
using SweptValues = std::map<std::string, std::map<std::string, SweptValue>>;

/// Of a layer: arguments, with their defaults, and sizes. Those that vary in proportion count as one value,
/// which has the name that its sweep gave it, if any.
/// Of a function or another tool's result: the columns that its title mentions.
SweptValues sweptValuesOf(std::span<const Result> results);

/// The part of that which is about layers. `results` are of distinct cases, in the order of the report.
void addSweptLayerValues(SweptValues& swept, const std::vector<const Result*>& results);

} // namespace layerbench
