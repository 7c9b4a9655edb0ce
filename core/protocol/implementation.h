/// Whose code a result times.
#pragma once

#include "core/text/names.h"

namespace layerbench {

enum class Origin {
    Library,  ///< the library's own kernel for this work
    Composed, ///< several of the library's kernels, put together by LayerBench
    Own,      ///< LayerBench's code does the main work
};
inline constexpr auto originNames = enumNames<Origin>("library", "composed", "own");

/// How a library multiplies with quantised weights.
enum class QuantizedMath {
    Dequantized,     ///< it turns them into floating-point numbers again, in every call
    Bf16Activations, ///< it rounds the other factor to bf16
    Int8Activations, ///< it quantises the other factor too
};
inline constexpr auto quantizedMathNames =
    enumNames<QuantizedMath>("dequantized", "bf16_activations", "int8_activations");

struct Implementation
{
    std::string text;             ///< the library's names for what ran. It is for people, and decides nothing
    std::optional<Origin> origin; ///< a worker that leaves it out means Library; another tool's result has none
    std::optional<QuantizedMath> quantizedMath; ///< of several products, the coarsest

    bool roundsActivations() const { return quantizedMath > QuantizedMath::Dequantized; }
};

} // namespace layerbench
