/// Reads the form of case text, `Layer(arguments)@shapes with Optimizer`, knowing nothing of any layer. Nothing is
/// evaluated.
#pragma once

#include "core/catalog/value.h"

namespace layerbench {

struct CaseSyntax
{
    Call layer;
    std::vector<Shape> inputs; ///< empty when the text gives none
    std::string optimizer;     ///< likewise
};

/// Throws InputError, which says where the text goes wrong.
CaseSyntax parseCaseSyntax(std::string_view text);

} // namespace layerbench
