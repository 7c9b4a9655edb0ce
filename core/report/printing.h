/// A report in each of the formats that the command line prints.
#pragma once

#include "core/report/report.h"

namespace layerbench {

enum class OutputFormat { Table, Json, Csv, Markdown };
inline constexpr auto outputFormatNames = enumNames<OutputFormat>("table", "json", "csv", "markdown");

std::string printed(const Report& report, OutputFormat format);

} // namespace layerbench
