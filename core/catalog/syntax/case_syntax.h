/// Reads the form of case text, `Layer(arguments)@shapes with Optimizer`, knowing nothing of any layer. Nothing is
/// evaluated.
#pragma once

#include "core/catalog/syntax/value.h"

#include <array>
#include <string_view>

namespace layerbench {

struct Quotes
{
    std::string_view opening;
    std::string_view closing;
};

/// Text pasted from a web page can hold typographic quotes.
inline constexpr std::array caseQuotes{Quotes{"'", "'"}, Quotes{"\"", "\""}, Quotes{"‘", "’"}, Quotes{"“", "”"}};

struct CaseSyntax
{
    Call layer;
    std::vector<Shape> inputs; ///< empty when the text gives none
    std::string optimizer;     ///< likewise
};

/// Throws InputError, which says where the text goes wrong.
CaseSyntax parseCaseSyntax(std::string_view text);

/// Throws InputError for the text of a case or a sweep that is too long.
void requireCaseLength(std::string_view text);

} // namespace layerbench
