/// The two ways of running an LSTM. Their sequences are dense, [steps, batch, size], and in the order of processing.
#pragma once

#include "backends/onednn/kernels.h"

namespace layerbench::onednn {

class Lstm
{
public:
    static constexpr Index gateCount = 4;

    Lstm() = default;
    Lstm(const Lstm&) = delete;
    Lstm& operator=(const Lstm&) = delete;
    virtual ~Lstm() = default;

    /// Returns the hidden state after each step.
    virtual View addForward(const View& input) = 0;
    /// Writes the gradients of the weights too.
    virtual void addBackward(const View& hiddenGradient, const View& inputGradient) = 0;
};

/// oneDNN's own primitive, whose activations are tanh and sigmoid.
std::unique_ptr<Lstm> makePrimitiveLstm(Program& program, const KernelTensors& tensors);
/// Products and element-wise primitives, step by step, for any activations.
std::unique_ptr<Lstm> makeComposedLstm(Program& program, const ops::Recurrent& op, const KernelTensors& tensors);

} // namespace layerbench::onednn
