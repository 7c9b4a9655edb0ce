/// A report in each of the formats that the command line prints.
#pragma once

#include "core/report/data/report.h"
#include "core/report/tables/output_format.h"

namespace layerbench {

std::string printed(const Report& report, OutputFormat format);
/// For programs, with a row per result.
std::string reportCsv(const Report& report);

} // namespace layerbench
