/// What is timed of a case.
#pragma once

#include "core/text/names.h"

namespace layerbench {

enum class Pass {
    Forward,  ///< inference
    Backward, ///< forward in training mode, then the gradients of all trainable weights and float inputs
    Train,    ///< that, with a loss and an optimizer's step; only other tools' reports have it
    Unstated, ///< the report does not say
};
inline constexpr auto passNames = enumNames<Pass>("forward", "backward", "train", "");
/// Those that LayerBench can run.
inline constexpr auto runnablePassNames = enumNames<Pass>("forward", "backward");

} // namespace layerbench
