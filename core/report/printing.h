/// A report in each of the formats that the command line prints.
#pragma once

#include "core/report/report.h"
#include "core/report/sheet.h"

namespace layerbench {

enum class OutputFormat { Table, Json, Csv, Markdown, Latex };
inline constexpr auto outputFormatNames = enumNames<OutputFormat>("table", "json", "csv", "markdown", "latex");

std::string printed(const Report& report, OutputFormat format);

/// For every format but JSON. Columns with nothing in them are left out, and only a terminal gets mixed units.
std::string sheetText(const Sheet& sheet, OutputFormat format);
std::string paragraphText(std::string_view text, OutputFormat format);
/// Below what `text` holds, and apart from it by an empty line.
void appendList(std::string& text, const std::vector<std::string>& lines, OutputFormat format);

} // namespace layerbench
