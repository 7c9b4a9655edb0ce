/// Picks the results that a table and a chart show.
#pragma once

#include "core/report/analysis/fields.h"

#include <set>

namespace layerbench {

struct ResultFilter
{
    /// Each must occur in the case, the pass, the contender, the status or a column, in any letter case.
    std::string words;
    /// A case's title and a pass.
    std::optional<std::pair<std::string, Pass>> onlyWorkload;
    /// By the key of a field.
    std::map<std::string, std::set<std::string>> excludedValues;

    bool operator==(const ResultFilter&) const = default;

    bool accepts(const Result& result, const Fields& fields) const;
    std::vector<std::size_t> select(const Report& report) const { return select(report, Fields(report)); }
    std::vector<std::size_t> select(const Report& report, const Fields& fields) const;
};

} // namespace layerbench
