/// The steps of a recurrent op, for oneDNN's primitives and for composed cells alike. Sequences are
/// [steps, batch, size], in the order of the input whichever way they are gone through.
#pragma once

#include "backends/onednn/program/kernels.h"

namespace layerbench::onednn {

/// A tensor of `batch` examples as a sequence of so many steps, which is not dense.
View sequenceView(const Tensor* tensor, Index batch, Index steps);
/// Likewise for the op's output or its gradient, which may have just the last step.
View outputSequence(const ops::Recurrence& op, const Tensor* tensor, Index batch, Index steps);

/// From the dense hidden states to the outputSequence().
void addRecurrentOutput(Program& program, const ops::Recurrence& op, const View& hidden, const View& output);
/// Returns the dense gradient of the hidden states, in single precision.
View addHiddenGradient(Program& program, const ops::Recurrence& op, const View& upstream, Index steps);

inline bool hasUsualActivations(const ops::Recurrence& op)
{
    return op.activation == UnaryFunction::Tanh && op.gateActivation == UnaryFunction::Sigmoid;
}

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

} // namespace layerbench::onednn
