#include "core/report/tables/output_format.h"

#include "core/text/strings.h"

namespace layerbench {

std::string sheetText(const Sheet& sheet, OutputFormat format)
{
    Table table = sheet.table(format == OutputFormat::Table ? TimeUnits::PerCell : TimeUnits::One);
    table.dropEmptyColumns();
    if (format == OutputFormat::Table)
        return alignedText(table);
    if (format == OutputFormat::Csv)
        return csvText(table);
    return format == OutputFormat::Latex ? latexText(table) : markdownText(table);
}

std::string paragraphText(std::string_view text, OutputFormat format)
{
    if (format == OutputFormat::Latex)
        return latexEscaped(text) + '\n';
    return (format == OutputFormat::Markdown ? markdownEscaped(text) : singleLine(text)) + '\n';
}

void appendList(std::string& text, const std::vector<std::string>& lines, OutputFormat format)
{
    for (const std::string& line : lines) {
        text.append(!text.empty() && (&line == lines.data() || format == OutputFormat::Latex) ? "\n" : "");
        text.append(format == OutputFormat::Markdown ? "- " : "").append(paragraphText(line, format));
    }
}

} // namespace layerbench
