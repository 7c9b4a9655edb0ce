/// Recurrent cells from products and element-wise primitives, step by step, for any activations.
#pragma once

#include "backends/onednn/arithmetic/steps.h"
#include "backends/onednn/recurrent/timeline.h"

namespace layerbench::onednn {

/// Multiplies a state [rows, units] by the recurrent kernel, or by a part of it.
class StateProduct
{
public:
    StateProduct() = default;
    StateProduct(const StateProduct&) = delete;
    StateProduct& operator=(const StateProduct&) = delete;
    virtual ~StateProduct() = default;

    virtual void addForward(const View& state, const View& product, const Epilogue& epilogue) = 0;
    virtual void addStateGradient(const View& productGradient, const View& stateGradient) = 0;
    /// For all steps at once, from dense sequences.
    virtual void addWeightGradients(const View& states, const View& productGradients) = 0;
};

class ComposedCell
{
public:
    ComposedCell() = default;
    ComposedCell(const ComposedCell&) = delete;
    ComposedCell& operator=(const ComposedCell&) = delete;
    virtual ~ComposedCell() = default;

    /// `sums` holds the gates' terms from the input, as [rows, gates * units], and may be overwritten.
    virtual void addStep(const View& sums, const View& before, const View& after) = 0;
    /// Comes before the steps of the backward pass.
    virtual void beginBackward() {}
    /// Turns the gradient of the state after a step into that of the state before, and writes that of `sums`.
    virtual void addStepGradient(const View& before, const View& after, const View& gradient, const View& sums) = 0;
    /// From the sequences of the states before each step, and of the gradients of the sums.
    virtual void addWeightGradients(const View& states, const View& sums) = 0;
};

std::unique_ptr<ComposedCell> makeSimpleCell(const Timeline& timeline, StateProduct& product);
std::unique_ptr<ComposedCell> makeLstmCell(const Timeline& timeline, StateProduct& product);
/// For tanh and sigmoid: all that is not the product is one loop of our own, in place of a dozen passes.
std::unique_ptr<ComposedCell> makeLstmLoopCell(const Timeline& timeline, StateProduct& product);
/// With a product for each gate.
std::unique_ptr<ComposedCell> makeGruCell(const Timeline& timeline, const std::array<StateProduct*, 3>& products,
                                          bool resetsFirst);

} // namespace layerbench::onednn
