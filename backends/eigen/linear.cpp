#include "backends/eigen/bias.h"
#include "backends/eigen/kernels.h"

namespace layerbench::eigen {
namespace {

class LinearKernel : public Kernel
{
public:
    LinearKernel(const ops::Linear& op, const KernelTensors& tensors)
        : m_sizes(linearSizes(op, tensors.inputs[0]->shape(), tensors.inputs[1]->shape())),
          m_input(inputOf(tensors, 0)),
          m_kernel(inputOf(tensors, 1)),
          m_output(outputOf(tensors)),
          m_bias(inputOf(tensors, 2), m_sizes.rows, m_sizes.columns)
    {
    }

    void forward() override
    {
        const Matrix output = asOutput(m_output.values);
        multiply(output, asInput(m_input.values), asKernel(m_kernel.values), m_bias.fill(output));
    }

    void backward() override
    {
        const Matrix upstream = asOutput(m_output.gradient);
        multiply(asInput(m_input.gradient), upstream, asKernel(m_kernel.values).transposed());
        multiply(asKernel(m_kernel.gradient), asInput(m_input.values).transposed(), upstream);
        m_bias.differentiate(m_output.gradient);
    }

    std::string implementation() const override
    {
        return m_bias.values() ? "composed: bias, " + productName(m_sizes) : productName(m_sizes);
    }

private:
    Matrix asInput(float* elements) const { return {elements, m_sizes.rows, m_sizes.depth}; }
    Matrix asKernel(float* elements) const { return {elements, m_sizes.depth, m_sizes.columns}; }
    Matrix asOutput(float* elements) const { return {elements, m_sizes.rows, m_sizes.columns}; }

    ProductSizes m_sizes;
    Operand m_input;
    Operand m_kernel;
    Operand m_output;
    Bias m_bias;
};

} // namespace

std::unique_ptr<Kernel> makeKernel(const ops::Linear& op, const KernelTensors& tensors)
{
    return std::make_unique<LinearKernel>(op, tensors);
}

} // namespace layerbench::eigen
