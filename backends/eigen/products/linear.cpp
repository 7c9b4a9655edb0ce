#include "backends/eigen/steps/kernels.h"
#include "backends/eigen/steps/projection.h"

namespace layerbench::eigen {
namespace {

class LinearKernel : public Kernel
{
public:
    LinearKernel(const ops::Linear& op, const KernelTensors& tensors, const OutputKernel& outputKernel)
        : m_projection(linearSizes(op, tensors.inputs[0]->shape(), tensors.inputs[1]->shape()), tensors,
                       inputOf(tensors, 2), outputKernel),
          m_output(outputOf(tensors))
    {
    }

    void forward() override { m_projection.apply(m_output.values); }
    void backward() override { m_projection.differentiate(m_output.gradient); }
    KernelName implementation() const override { return m_projection.name(); }

private:
    Projection m_projection;
    Operand m_output;
};

} // namespace

std::unique_ptr<Kernel> makeKernel(const ops::Linear& op, const KernelTensors& tensors,
                                   const OutputKernel& outputKernel)
{
    return std::make_unique<LinearKernel>(op, tensors, outputKernel);
}

} // namespace layerbench::eigen
