/// What is timed of a case.
#pragma once

#include "core/text/names.h"

namespace layerbench {

enum class Pass {
    Forward,  ///< inference
    Backward, ///< forward in training mode, then the gradients of all trainable weights and float inputs
    Train,    ///< that, with a loss and an optimizer's step
    Unstated, ///< the report does not say
};
inline constexpr auto passNames = enumNames<Pass>("forward", "backward", "train", "");
/// That in which a model's layers are timed alone. An optimizer's step is the model's own.
constexpr Pass passOfParts(Pass pass)
{
    return pass == Pass::Train ? Pass::Backward : pass;
}

/// Those that LayerBench can run.
inline constexpr auto runnablePassNames = enumNames<Pass>("forward", "backward", "train");

} // namespace layerbench
