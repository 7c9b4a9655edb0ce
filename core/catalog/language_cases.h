/// What a case means to a language model: its tokens, and the unquantised case that it stands in for.
#pragma once

#include "core/catalog/case.h"

namespace layerbench {

/// Up to so many in a call, its time goes into reading the weights.
inline constexpr Index fewTokens = 16;

/// The same case without `quantization`. Nothing if it has none.
std::optional<Case> unquantized(const Case& layerCase);

/// Of one call. A row of a Dense layer is a token.
Index tokensOf(const Case& layerCase);
/// Whether it has one new token for each sequence, or so few in all that it is bound by reading its weights.
bool isDecode(const Case& layerCase);

/// The model whose one block a case is.
struct WholeModel
{
    Index blocks = 1;
    std::optional<Index> vocabulary;
};

/// If the case tells of one.
std::optional<WholeModel> wholeModelOf(const Case& layerCase);

} // namespace layerbench
