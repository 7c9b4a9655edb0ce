#include "backends/cuda/kernels.h"
#include "backends/cuda/product_call.h"
#include "core/text/strings.h"

#include <algorithm>

namespace layerbench::cuda {
namespace {

BufferAddresses addressesOf(const KernelTensors& tensors)
{
    constexpr std::array values{Buffer::Left, Buffer::Right, Buffer::Bias};
    constexpr std::array gradients{Buffer::LeftGradient, Buffer::RightGradient, Buffer::BiasGradient};
    BufferAddresses buffers{{Buffer::Output, deviceData(tensors.output)},
                            {Buffer::OutputGradient, deviceData(tensors.outputGradient)}};
    for (std::size_t i = 0; i < tensors.inputs.size(); ++i) {
        buffers[values.at(i)] = deviceData(tensors.inputs[i]);
        buffers[gradients.at(i)] = deviceData(tensors.inputGradients[i]);
    }
    return buffers;
}

class ProductKernel : public Kernel
{
public:
    ProductKernel(const Context& context, const ProductPlan& plan, const KernelTensors& tensors)
        : m_ones(context.allocate(plan.onesCount * sizeof(float))),
          m_partials(context.allocate(plan.partialsCount * sizeof(float))),
          m_composed(plan.forward.size() > 1 || plan.backward.size() > tensors.inputs.size()),
          m_hasEpilogue(plan.forward.front().addsBias)
    {
        if (m_ones) {
            const std::vector<float> ones(plan.onesCount, 1);
            context.upload(m_ones.get(), std::as_bytes(std::span(ones)));
        }
        BufferAddresses buffers = addressesOf(tensors);
        buffers[Buffer::Ones] = static_cast<float*>(m_ones.get());
        buffers[Buffer::Partials] = static_cast<float*>(m_partials.get());

        for (const Product& product : plan.forward)
            m_forward.emplace_back(context, product, buffers);
        for (const Product& product : plan.backward) {
            // An input that is not differentiable has no gradient to write.
            if (buffers.at(product.c.buffer))
                m_backward.emplace_back(context, product, buffers);
        }
    }

    void forward() override { std::ranges::for_each(m_forward, &ProductCall::launch); }
    void backward() override { std::ranges::for_each(m_backward, &ProductCall::launch); }

    std::string implementation() const override
    {
        std::vector<std::string> algorithms;
        for (const std::vector<ProductCall>* calls : {&m_forward, &m_backward}) {
            for (const ProductCall& call : *calls) {
                std::string number = std::to_string(call.algorithmNumber());
                if (std::ranges::find(algorithms, number) == algorithms.end())
                    algorithms.push_back(std::move(number));
            }
        }
        return Message("%1cublasLtMatmul%2:algorithm %3")
            .arg(m_composed ? "composed: " : "", m_hasEpilogue ? "+bias" : "", joined(algorithms, ","));
    }

private:
    DeviceMemory m_ones;
    DeviceMemory m_partials;
    bool m_composed; ///< the output or a gradient takes more than one call
    bool m_hasEpilogue;
    std::vector<ProductCall> m_forward;
    std::vector<ProductCall> m_backward;
};

} // namespace

std::unique_ptr<Kernel> makeKernel(const Context& context, const ops::Linear& op, const KernelTensors& tensors)
{
    const ProductSizes sizes = linearSizes(op, tensors.inputs[0]->shape(), tensors.inputs[1]->shape());
    const auto kernelWith = [&](BiasMethod bias) {
        return std::make_unique<ProductKernel>(context, planLinear(sizes, bias, tensors.training()), tensors);
    };
    if (tensors.inputs.size() < 3)
        return kernelWith(BiasMethod::None);
    try {
        return kernelWith(BiasMethod::Epilogue);
    } catch (const Failure& failure) {
        if (failure.status() != Status::Unsupported)
            throw;
        return kernelWith(BiasMethod::OuterProduct);
    }
}

std::unique_ptr<Kernel> makeKernel(const Context& context, const ops::MatMul& op, const KernelTensors& tensors)
{
    if (op.transposesLeft || op.transposesRight)
        throw unsupported("The CUDA backend has no matmul kernel for transposed factors.");
    const MatMulSizes sizes = matMulSizes(tensors.inputs[0]->shape(), tensors.inputs[1]->shape());
    return std::make_unique<ProductKernel>(context, planMatMul(sizes, tensors.training()), tensors);
}

} // namespace layerbench::cuda
