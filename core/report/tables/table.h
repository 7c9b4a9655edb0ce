/// Rows of text, written so that no cell can break the table or act on whatever opens it.
#pragma once

#include <string>
#include <vector>

namespace layerbench {

struct Table
{
    struct Heading
    {
        std::string title;
        bool isNumeric = false;
    };
    std::vector<Heading> headings;
    /// In alignedText(), a row of one cell spans all columns.
    std::vector<std::vector<std::string>> rows;

    void dropEmptyColumns();
};

/// For a terminal.
std::string alignedText(const Table& table);
/// RFC 4180, but with plain line feeds. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string csvText(const Table& table);
std::string markdownText(const Table& table);

/// A tabular with the rules of the booktabs package.
std::string latexText(const Table& table);
std::string htmlText(const Table& table);

std::string latexEscaped(std::string_view text);
std::string htmlEscaped(std::string_view text);
/// Text that Markdown shows as it is.
std::string markdownEscaped(std::string_view text);

} // namespace layerbench
