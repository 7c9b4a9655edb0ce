#include "backends/cuda/kernels.h"
#include "backends/cuda/unary_launch.h"

namespace layerbench::cuda {
namespace {

class UnaryKernel : public Kernel
{
public:
    UnaryKernel(cudaStream_t stream, UnaryFunction function, const KernelTensors& tensors)
        : m_stream(stream),
          m_function(function),
          m_forward{tensors.output->size(), deviceData(tensors.inputs[0]), nullptr, deviceData(tensors.output)},
          m_backward{m_forward.count, m_forward.input, deviceData(tensors.outputGradient),
                     deviceData(tensors.inputGradients[0])}
    {
    }

    void forward() override { launch(m_forward); }
    void backward() override { launch(m_backward); }
    std::string implementation() const override { return "own kernel:" + unaryFunctionNames.of(m_function); }

private:
    void launch(const UnaryArrays& arrays) const
    {
        if (arrays.result)
            check(launchUnary(m_function, arrays, m_stream), "cudaLaunchKernel");
    }

    cudaStream_t m_stream;
    UnaryFunction m_function;
    UnaryArrays m_forward;
    UnaryArrays m_backward;
};

} // namespace

std::unique_ptr<Kernel> makeKernel(const Context& context, const ops::Unary& op, const KernelTensors& tensors)
{
    return std::make_unique<UnaryKernel>(context.stream(), op.function, tensors);
}

} // namespace layerbench::cuda
