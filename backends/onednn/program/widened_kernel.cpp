#include "backends/onednn/program/widened_kernel.h"

namespace layerbench::onednn {
namespace {

class WidenedKernel : public Kernel
{
public:
    WidenedKernel(const dnnl::stream& stream, const KernelTensors& tensors, const KernelMaker& makeKernel)
        : m_widening(stream, Precision::f32), m_narrowing(stream, Precision::f32)
    {
        KernelTensors twins{.mode = tensors.mode};
        Program once(stream, Precision::f32);
        for (std::size_t i = 0; i < tensors.inputs.size(); ++i)
            twins.inputs.push_back(read(tensors.isConstant(i) ? once : m_widening, tensors.inputs[i]));
        once.forward();
        twins.output = written(tensors.output);

        m_widening.beginBackward();
        m_narrowing.beginBackward();
        twins.outputGradient = read(m_widening, tensors.outputGradient);
        for (Tensor* gradient : tensors.inputGradients)
            twins.inputGradients.push_back(written(gradient));
        m_kernel = makeKernel(twins);
    }

    void forward() override
    {
        m_widening.forward();
        m_kernel->forward();
        m_narrowing.forward();
    }

    void backward() override
    {
        m_widening.backward();
        m_kernel->backward();
        m_narrowing.backward();
    }

    void setDrawKey(std::uint64_t key) override { m_kernel->setDrawKey(key); }

    std::optional<QuantizedMath> quantizedMath() const override { return m_kernel->quantizedMath(); }

    KernelName implementation() const override
    {
        const KernelName name = m_kernel->implementation().followedBy(", widened to f32");
        return name.origin == Origin::Library ? KernelName::composed(name.text) : name;
    }

private:
    static View elementsOf(const Tensor* tensor) { return denseView(tensor, {tensor->size()}); }

    Tensor* twinOf(const Tensor& tensor)
    {
        return m_twins.emplace_back(hostTensor(tensor.info(), DataType::F32)).get();
    }

    Tensor* read(Program& program, Tensor* tensor)
    {
        if (!tensor || tensor->dataType() == tensor->info().storageIn(DataType::F32))
            return tensor;
        Tensor* twin = twinOf(*tensor);
        program.addCopy(elementsOf(tensor), elementsOf(twin));
        return twin;
    }

    Tensor* written(Tensor* tensor)
    {
        if (!tensor)
            return nullptr;
        Tensor* twin = twinOf(*tensor);
        m_narrowing.addCopy(elementsOf(twin), elementsOf(tensor));
        return twin;
    }

    std::vector<std::unique_ptr<Tensor>> m_twins;
    Program m_widening;
    Program m_narrowing;
    std::unique_ptr<Kernel> m_kernel;
};

} // namespace

std::unique_ptr<Kernel> widenedKernel(const dnnl::stream& stream, const KernelTensors& tensors,
                                      const KernelMaker& makeKernel)
{
    return std::make_unique<WidenedKernel>(stream, tensors, makeKernel);
}

} // namespace layerbench::onednn
