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

struct Implementation
{
    std::string text;             ///< the library's names for what ran. It is for people, and decides nothing
    std::optional<Origin> origin; ///< a worker that leaves it out means Library; another tool's result has none
};

} // namespace layerbench
