#include "backends/runtime/executor/frozen_norm.h"

#include "backends/runtime/engine/transfer.h"

namespace layerbench {
namespace {

/// The gradient is upstream * gamma / deviation, which is the same norm of the upstream without a mean and a beta.
class FrozenNormKernel : public Kernel
{
public:
    FrozenNormKernel(Engine& engine, ops::BatchNorm op, const KernelTensors& tensors)
        : m_zeros(engine.allocate(tensors.inputs.back()->info()))
    {
        const auto inference = [&](const std::vector<Tensor*>& inputs, Tensor* output) {
            return engine.createKernel(op,
                                       {inputs, output, nullptr, std::vector<Tensor*>(inputs.size()), tensors.mode});
        };
        m_forward = inference(tensors.inputs, tensors.output);

        uploadNumbers(engine, *m_zeros, std::vector<float>(m_zeros->size()));
        std::vector operands{tensors.outputGradient};
        if (op.scale)
            operands.push_back(tensors.inputs[1]);
        operands.insert(operands.end(), {m_zeros.get(), tensors.inputs.back()});
        op.center = false;
        m_backward = inference(operands, tensors.inputGradients[0]);
    }

    void forward() override { m_forward->forward(); }
    void backward() override { m_backward->forward(); }
    KernelName implementation() const override { return m_forward->implementation(); }
    std::optional<Reason> warning() const override { return m_forward->warning(); }

private:
    std::unique_ptr<Tensor> m_zeros;
    std::unique_ptr<Kernel> m_forward;
    std::unique_ptr<Kernel> m_backward;
};

} // namespace

bool isFrozenNormWithGradient(const BoundOp& op)
{
    const auto* norm = std::get_if<ops::BatchNorm>(&op.op);
    return norm && norm->isFrozen && op.tensors.training();
}

std::unique_ptr<Kernel> frozenNormKernel(Engine& engine, const BoundOp& op)
{
    return std::make_unique<FrozenNormKernel>(engine, std::get<ops::BatchNorm>(op.op), op.tensors);
}

} // namespace layerbench
