#include "core/report/tables/table.h"

#include "core/text/message.h"
#include "core/text/strings.h"

#include <algorithm>

namespace layerbench {
namespace {

using Row = std::vector<std::string>;

/// The titles and then the rows, with each cell passed through `escape`.
template <typename Escape>
std::vector<Row> escapedRows(const Table& table, Escape escape)
{
    std::vector<Row> rows(1);
    for (const Table::Heading& heading : table.headings)
        rows[0].push_back(heading.title);
    rows.insert(rows.end(), table.rows.begin(), table.rows.end());
    for (Row& row : rows)
        std::ranges::transform(row, row.begin(), escape);
    return rows;
}

void pad(std::vector<Row>& rows, const Table& table)
{
    // One absurd cell must not widen every row.
    constexpr std::size_t widest = 120;
    for (std::size_t column = 0; column < table.headings.size(); ++column) {
        const auto isFull = [&](const Row& row) { return row.size() == table.headings.size(); };
        std::size_t width = 0;
        for (const Row& row : rows)
            width = isFull(row) ? std::max(width, std::min(terminalWidth(row[column]), widest)) : width;
        for (Row& row : rows) {
            if (!isFull(row))
                continue;
            std::string& cell = row[column];
            cell.insert(table.headings[column].isNumeric ? 0 : cell.size(),
                        width - std::min(width, terminalWidth(cell)), ' ');
        }
    }
}

using Replacement = std::pair<std::string_view, std::string_view>;

std::string replaced(std::string_view text, const std::vector<Replacement>& replacements)
{
    std::string result;
    while (!text.empty()) {
        const auto found =
            std::ranges::find_if(replacements, [&](const auto& each) { return text.starts_with(each.first); });
        result += found == replacements.end() ? text.substr(0, 1) : found->second;
        text.remove_prefix(found == replacements.end() ? 1 : found->first.size());
    }
    return result;
}

std::string csvCell(std::string text)
{
    text = singleLine(text);
    const std::size_t start = text.find_first_not_of(' ');
    if (start != std::string::npos && std::string_view("=+-@").find(text[start]) != std::string_view::npos)
        text.insert(0, 1, '\'');
    if (text.find_first_of(",;\"") == std::string::npos)
        return text;
    return '"' + replaced(text, {{"\"", "\"\""}}) + '"';
}

} // namespace

void Table::dropEmptyColumns()
{
    for (std::size_t column = headings.size(); column-- > 1;) {
        if (std::ranges::any_of(rows, [&](const Row& row) { return column < row.size() && !row[column].empty(); }))
            continue;
        const auto position = static_cast<std::ptrdiff_t>(column);
        headings.erase(headings.begin() + position);
        for (Row& row : rows) {
            if (column < row.size())
                row.erase(row.begin() + position);
        }
    }
}

std::string alignedText(const Table& table)
{
    std::vector<Row> rows = escapedRows(table, singleLine);
    pad(rows, table);
    std::string text;
    for (const Row& row : rows) {
        const std::string line = joined(row, "  ");
        text.append(line, 0, line.find_last_not_of(' ') + 1).append("\n");
    }
    return text;
}

std::string csvText(const Table& table)
{
    std::string text;
    for (const Row& row : escapedRows(table, csvCell))
        text.append(joined(row, ",")).append("\n");
    return text;
}

std::string markdownEscaped(std::string_view text)
{
    std::string escaped;
    for (const char character : singleLine(text)) {
        if (std::string_view("\\`*_[]<>|&~$#!").find(character) != std::string_view::npos)
            escaped += '\\';
        escaped += character;
    }
    // At the start of a line, an indent begins code, and "-", "+", "1." or "1)" a list.
    escaped.erase(0, escaped.find_first_not_of(' '));
    const std::size_t mark = std::min(escaped.find_first_not_of("0123456789"), escaped.size());
    const std::string_view rest = std::string_view(escaped).substr(mark);
    if (mark == 0 ? rest.starts_with('-') || rest.starts_with('+') : rest.starts_with(". ") || rest.starts_with(") "))
        escaped.insert(mark, 1, '\\');
    return escaped;
}

std::string markdownText(const Table& table)
{
    std::vector<Row> rows = escapedRows(table, markdownEscaped);
    Row rule;
    for (const Table::Heading& heading : table.headings)
        rule.emplace_back(heading.isNumeric ? "--:" : "---");
    rows.insert(rows.begin() + 1, rule);
    pad(rows, table);
    std::string text;
    for (const Row& row : rows)
        text.append("| ").append(joined(row, " | ")).append(" |\n");
    return text;
}

std::string latexEscaped(std::string_view text)
{
    // After the end of a row, "[" and "*" would be read as its options. Two hyphens would become a dash.
    static const std::vector<Replacement> replacements{{"\\", R"(\textbackslash{})"},
                                                       {"{", R"(\{)"},
                                                       {"}", R"(\})"},
                                                       {"$", R"(\$)"},
                                                       {"&", R"(\&)"},
                                                       {"#", R"(\#)"},
                                                       {"_", R"(\_)"},
                                                       {"%", R"(\%)"},
                                                       {"^", R"(\textasciicircum{})"},
                                                       {"~", R"(\textasciitilde{})"},
                                                       {"<", R"(\textless{})"},
                                                       {">", R"(\textgreater{})"},
                                                       {"|", R"(\textbar{})"},
                                                       {"[", "{[}"},
                                                       {"]", "{]}"},
                                                       {"*", "{*}"},
                                                       {"-", "{-}"},
                                                       {"`", R"(\textasciigrave{})"},
                                                       {"µ", R"(\textmu{})"},
                                                       {"×", R"($\times$)"},
                                                       {"–", "--"},
                                                       {"∞", R"($\infty$)"},
                                                       {"†", R"(\dag{})"},
                                                       {"→", R"($\rightarrow$)"},
                                                       {"·", R"($\cdot$)"}};
    return replaced(singleLine(text), replacements);
}

std::string latexText(const Table& table)
{
    std::vector<Row> rows = escapedRows(table, latexEscaped);
    pad(rows, table);
    std::string text = "% Needs \\usepackage{booktabs}\n\\begin{tabular}{";
    for (const Table::Heading& heading : table.headings)
        text += heading.isNumeric ? 'r' : 'l';
    text += "}\n\\toprule\n";
    for (const Row& row : rows)
        text.append(joined(row, " & ")).append(&row == rows.data() ? " \\\\\n\\midrule\n" : " \\\\\n");
    return text + "\\bottomrule\n\\end{tabular}\n";
}

std::string htmlEscaped(std::string_view text)
{
    static const std::vector<Replacement> replacements{
        {"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}};
    return replaced(singleLine(text), replacements);
}

std::string htmlText(const Table& table)
{
    const std::vector<Row> rows = escapedRows(table, htmlEscaped);
    std::string text = "<table>\n";
    for (const Row& row : rows) {
        const Message cell(&row == rows.data() ? "<th%1>%2</th>" : "<td%1>%2</td>");
        text += "<tr>";
        for (std::size_t column = 0; column < row.size(); ++column)
            text += cell.arg(table.headings[column].isNumeric ? " class=\"number\"" : "", row[column]);
        text += "</tr>\n";
    }
    return text + "</table>\n";
}

} // namespace layerbench
