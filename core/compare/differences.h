/// How the conditions of a combined report's sources differ.
#pragma once

#include "core/report/data/report.h"

namespace layerbench {

/// One aspect of hardware, software or settings.
struct Condition
{
    std::string key; ///< the same in every language
    std::string title;
    std::vector<std::string> values; ///< one per source; empty where it does not say

    bool differs() const;
};

/// Those that some source states. A report that is not combined is its own one source.
std::vector<Condition> conditionsOf(const Report& report);

/// Sentences on what makes the sources' times hard to compare.
std::vector<std::string> comparisonWarnings(const Report& report);

} // namespace layerbench
