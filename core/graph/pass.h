/// What is timed of a case.
#pragma once

#include "core/text/names.h"

namespace layerbench {

enum class Pass {
    Forward,  ///< inference
    Backward, ///< forward in training mode, then the gradients of all trainable weights and float inputs
};
inline constexpr auto passNames = enumNames<Pass>("forward", "backward");

} // namespace layerbench
