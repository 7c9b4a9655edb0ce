/// Picks the results that a table and a chart show.
#pragma once

#include "core/report/labels.h"
#include "core/report/report.h"

namespace layerbench {

struct ResultFilter
{
    /// Each must occur in the case, the pass, the contender or the status, in any letter case.
    std::string words;
    /// A case's text and a pass.
    std::optional<std::pair<std::string, Pass>> onlyWorkload;

    bool accepts(const Result& result, const ContenderLabels& labels) const;
    std::vector<std::size_t> select(const Report& report) const;
};

} // namespace layerbench
