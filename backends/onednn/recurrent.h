/// The two ways of running a recurrent op, and what they share. Their sequences are [steps, batch, size], in the order
/// of the input whichever way they are gone through.
#pragma once

#include "backends/onednn/kernels.h"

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

/// oneDNN's own primitives have only some activations.
bool hasRecurrentPrimitive(const ops::Recurrent& op);
void planRecurrentPrimitive(Program& program, const ops::Recurrent& op, const KernelTensors& tensors);

} // namespace layerbench::onednn
