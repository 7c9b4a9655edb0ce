#include "backends/eigen/arrays/arrays.h"
#include "backends/eigen/steps/kernels.h"
#include "backends/runtime/engine/host_engine.h"

namespace layerbench::eigen {
namespace {

class WeightUpdate : public Kernel
{
public:
    explicit WeightUpdate(const UpdateTensors& tensors)
        : m_tensors(tensors), m_elements(tensors.weight->size(), functionCost)
    {
    }

    void forward() override
    {
        constexpr Index blockSize = 1024; // so that the three expressions make one pass over memory
        m_elements.inBlocks(blockSize, [this](Range block, Index /*share*/) {
            const auto partOf = [&](const Tensor* tensor) { return arrayOf(hostBuffer(*tensor).data(), block); };
            Array weight = partOf(m_tensors.weight);
            const Array gradient = partOf(m_tensors.gradient);
            if (!m_tensors.first) {
                weight -= static_cast<float>(learningRateOf(Optimizer::Sgd)) * gradient;
                return;
            }
            Array mean = partOf(m_tensors.first);
            Array square = partOf(m_tensors.second);
            mean += (gradient - mean) * static_cast<float>(1 - adam::firstDecay);
            square += (gradient.square() - square) * static_cast<float>(1 - adam::secondDecay);
            weight -= mean * *hostBuffer(*m_tensors.rate).data() / (square.sqrt() + static_cast<float>(adam::epsilon));
        });
    }

    void backward() override {}
    KernelName implementation() const override { return {"array expressions"}; }

private:
    UpdateTensors m_tensors;
    Partition m_elements;
};

} // namespace

std::unique_ptr<Kernel> makeUpdate(const UpdateTensors& tensors)
{
    return std::make_unique<WeightUpdate>(tensors);
}

} // namespace layerbench::eigen
