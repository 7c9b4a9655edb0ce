/// A comparison of sources for programs, as docs/formats.md describes it.
#pragma once

#include "core/compare/gate.h"

namespace layerbench {

std::string comparisonJsonText(const Report& report, const ReportComparison& comparison,
                               const std::optional<Gate>& gate = {});
/// A row per match, and per result that is broken or unmatched.
std::string comparisonCsv(const Report& report, const ReportComparison& comparison);

} // namespace layerbench
