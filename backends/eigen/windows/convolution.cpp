#include "backends/eigen/steps/bias.h"
#include "backends/eigen/steps/kernels.h"
#include "backends/eigen/windows/patch_products.h"

#include <optional>

namespace layerbench::eigen {
namespace {

/// A transposed convolution is the input gradient of the convolution that leads from its output to its input.
template <bool IsTransposed>
class ConvolutionKernel : public Kernel
{
public:
    ConvolutionKernel(const Window& window, Index groups, const KernelTensors& tensors, OutputKernel outputKernel)
        : m_patches(window, groups, (IsTransposed ? tensors.output : tensors.inputs[0])->shape(),
                    (IsTransposed ? tensors.inputs[0] : tensors.output)->shape()),
          m_filters((IsTransposed ? tensors.inputs[0] : tensors.output)->shape().back()),
          m_input(inputOf(tensors, 0)),
          m_kernel(inputOf(tensors, 1)),
          m_output(outputOf(tensors)),
          m_bias(inputOf(tensors, 2), tensors.output->size() / tensors.output->shape().back(),
                 tensors.output->shape().back()),
          m_outputKernel(std::move(outputKernel)),
          m_forward(m_patches, m_filters, m_kernel.values, tensors.isConstant(1))
    {
        if (m_input.gradient)
            m_backward.emplace(m_patches, m_filters, m_kernel.values, false);
        if (m_kernel.gradient)
            m_correlation.emplace(m_patches, m_filters);
    }

    void forward() override
    {
        m_forward.refreshKernel();
        m_forward.run(m_output.values, m_input.values, m_bias.values(), m_outputKernel);
    }

    void backward() override
    {
        if (m_backward) {
            m_backward->refreshKernel();
            m_backward->run(m_input.gradient, m_output.gradient, nullptr);
        }
        if (m_correlation) {
            m_correlation->run(m_kernel.gradient, IsTransposed ? m_output.gradient : m_input.values,
                               IsTransposed ? m_input.values : m_output.gradient);
        }
        m_bias.differentiate(m_output.gradient);
    }

    KernelName implementation() const override
    {
        if (m_patches.areTheInput())
            return KernelName::composed("a product per tile");
        return IsTransposed ? KernelName::composed("a product per tile, summed patches")
                            : KernelName::composed("patches, a product per tile");
    }

private:
    Patches m_patches;
    Index m_filters; ///< of the convolution that is not transposed
    Operand m_input;
    Operand m_kernel;
    Operand m_output;
    Bias m_bias;
    OutputKernel m_outputKernel;
    std::conditional_t<IsTransposed, PatchScatter, PatchProduct> m_forward;
    std::optional<std::conditional_t<IsTransposed, PatchProduct, PatchScatter>> m_backward;
    std::optional<PatchCorrelation> m_correlation;
};

} // namespace

std::unique_ptr<Kernel> makeKernel(const ops::Convolution& op, const KernelTensors& tensors,
                                   const OutputKernel& outputKernel)
{
    if (op.groups > 1 && op.groups == tensors.inputs[0]->shape().back())
        return makeDepthwiseKernel(op, tensors, outputKernel);
    return std::make_unique<ConvolutionKernel<false>>(op.window, op.groups, tensors, outputKernel);
}

std::unique_ptr<Kernel> makeKernel(const ops::TransposedConvolution& op, const KernelTensors& tensors,
                                   const OutputKernel& outputKernel)
{
    return std::make_unique<ConvolutionKernel<true>>(op.window, 1, tensors, outputKernel);
}

} // namespace layerbench::eigen
