/// Recurrent cells from products and element-wise primitives, step by step, for any activations.
#pragma once

#include "backends/onednn/recurrent.h"
#include "backends/onednn/steps.h"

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

/// What a cell works on. A step's state is [rows, units], where a row is an example or one of its pixels.
struct Timeline
{
    Program& program;
    ops::Recurrence op;
    Index steps = 1;
    Index rows = 1;
    Index units = 1;
    bool training = false;
    bool goesBack = false; ///< whether the steps that are being added belong to the backward pass

    /// The current step of a sequence. One with a single step serves for all.
    View now(const View& sequence) const
    {
        return sequence.shape()[0] == 1 ? sequence.slice(0) : sequence.slices(op.reverse != goesBack);
    }
    /// A sequence of [gates * rows, units] for the backward pass. In inference it has a single step.
    View allocateSaved(Index gates = 1) const;
    View allocateStep(Index gates = 1) const { return program.allocate(Shape{gates * rows, units}); }
    View gate(const View& gates, Index number) const { return gates.part(0, number * rows, rows); }

    /// A state for each step, and the zero state at the end where they start.
    View allocateStates() const { return program.filled({steps + 1, rows, units}, 0); }
    View before(const View& states) const { return states.part(0, op.reverse ? 1 : 0, steps); }
    View after(const View& states) const { return states.part(0, op.reverse ? 0 : 1, steps); }

    /// Products see a step's gates as [rows, gates * units]. Element-wise primitives need each gate contiguous.
    void addSplitting(const View& mixed, const View& gates) const;
    void addMixing(const View& gates, const View& mixed) const;

    void add(const View& left, const View& right, const View& output) const;
    void subtract(const View& left, const View& right, const View& output) const;
    void multiply(const View& left, const View& right, const View& output) const;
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
