/// A report as CSV for programs, with a row per result.
#pragma once

#include "core/report/data/report.h"

namespace layerbench {

std::string reportCsv(const Report& report);

} // namespace layerbench
