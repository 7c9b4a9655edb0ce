#include "backends/eigen/activations.h"
#include "backends/eigen/buffers.h"
#include "backends/eigen/kernels.h"

namespace layerbench::eigen {
namespace {

class UnaryKernel : public Kernel
{
public:
    UnaryKernel(const ops::Unary& op, const KernelTensors& tensors)
        : m_activation(activationOf(op.function)),
          m_input(inputOf(tensors, 0)),
          m_output(outputOf(tensors)),
          m_size(tensors.output->size()),
          m_blocks(divideRoundingUp(m_size, cachedElements), cachedElements * m_activation.cost)
    {
    }

    void forward() override
    {
        m_blocks.forEach([&](Index number, Index) {
            Array y = block(m_output.values, number);
            m_activation.apply(y, block(m_input.values, number));
        });
    }

    void backward() override
    {
        m_blocks.forEach([&](Index number, Index) {
            Array gradient = block(m_input.gradient, number);
            m_activation.differentiate(gradient, block(m_output.gradient, number), block(m_input.values, number),
                                       block(m_output.values, number));
        });
    }

    std::string implementation() const override { return "array expression"; }

private:
    Array block(float* tensor, Index number) const
    {
        return {tensor + number * cachedElements, std::min(cachedElements, m_size - number * cachedElements)};
    }

    const Activation& m_activation;
    Operand m_input;
    Operand m_output;
    Index m_size;
    Partition m_blocks;
};

} // namespace

std::unique_ptr<Kernel> makeKernel(const ops::Unary& op, const KernelTensors& tensors)
{
    return std::make_unique<UnaryKernel>(op, tensors);
}

} // namespace layerbench::eigen
