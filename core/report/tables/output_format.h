/// The formats that the command line prints, and a sheet, a paragraph or a list in each.
#pragma once

#include "core/report/tables/sheet.h"
#include "core/text/names.h"

namespace layerbench {

enum class OutputFormat { Table, Json, Csv, Markdown, Latex };
inline constexpr auto outputFormatNames = enumNames<OutputFormat>("table", "json", "csv", "markdown", "latex");

/// For every format but JSON. Columns with nothing in them are left out, and only a terminal gets mixed units.
std::string sheetText(const Sheet& sheet, OutputFormat format);
std::string paragraphText(std::string_view text, OutputFormat format);
/// Below what `text` holds, and apart from it by an empty line.
void appendList(std::string& text, const std::vector<std::string>& lines, OutputFormat format);

} // namespace layerbench
