/// What the train pass adds to the backward pass: a loss for each output, and an optimizer with Keras's defaults.
#pragma once

#include "core/text/names.h"

namespace layerbench {

enum class Optimizer {
    Adam,         ///< in one pass over each tensor
    NonFusedAdam, ///< the same, op by op
    Sgd,
};
inline constexpr auto optimizerNames = enumNames<Optimizer>("Adam", "NonFusedAdam", "SGD");

constexpr double learningRateOf(Optimizer optimizer)
{
    return optimizer == Optimizer::Sgd ? 0.01 : 0.001;
}

/// With the gradient g and the step's number t, from 1:
///     m += (g - m) (1 - firstDecay)
///     v += (g g - v) (1 - secondDecay)
///     w -= m rate / (sqrt(v) + epsilon), where rate = learning rate sqrt(1 - secondDecay^t) / (1 - firstDecay^t)
namespace adam {
inline constexpr double firstDecay = 0.9;
inline constexpr double secondDecay = 0.999;
inline constexpr double epsilon = 1e-7;
} // namespace adam

enum class Loss { SquaredError, BinaryCrossEntropy, CategoricalCrossEntropy };
inline constexpr auto lossNames =
    enumNames<Loss>("mean_squared_error", "binary_crossentropy", "categorical_crossentropy");

/// A graph that trains has a target for each loss as its last inputs. Its outputs are the losses' terms, and their
/// upstream gradient is the weight of a term in the mean.
struct Training
{
    Optimizer optimizer = Optimizer::Adam;
    std::vector<Loss> losses;
};

} // namespace layerbench
