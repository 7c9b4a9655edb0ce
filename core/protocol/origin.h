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

} // namespace layerbench
