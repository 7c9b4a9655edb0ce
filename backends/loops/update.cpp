#include "backends/loops/kernels.h"
#include "backends/loops/shares.h"
#include "backends/runtime/engine/host_engine.h"

#include <cmath>

namespace layerbench::loops {
namespace {

class Update : public Kernel
{
public:
    explicit Update(const UpdateTensors& tensors) : m_tensors(tensors) {}

    void forward() override
    {
        forEachShare(m_tensors.weight->size(), 1, [this](Index first, Index end) {
            float* weight = hostBuffer(*m_tensors.weight).data();
            const float* gradient = hostBuffer(*m_tensors.gradient).data();
            if (!m_tensors.first) {
                for (Index i = first; i < end; ++i)
                    weight[i] -= static_cast<float>(learningRateOf(Optimizer::Sgd)) * gradient[i];
                return;
            }
            float* mean = hostBuffer(*m_tensors.first).data();
            float* square = hostBuffer(*m_tensors.second).data();
            const float rate = *hostBuffer(*m_tensors.rate).data();
#pragma omp simd
            for (Index i = first; i < end; ++i) {
                mean[i] += (gradient[i] - mean[i]) * static_cast<float>(1 - adam::firstDecay);
                square[i] += (gradient[i] * gradient[i] - square[i]) * static_cast<float>(1 - adam::secondDecay);
                weight[i] -= mean[i] * rate / (std::sqrt(square[i]) + static_cast<float>(adam::epsilon));
            }
        });
    }

    void backward() override {}
    KernelName implementation() const override { return KernelName::hostLoop(); }

private:
    UpdateTensors m_tensors;
};

} // namespace

std::unique_ptr<Kernel> makeUpdate(const UpdateTensors& tensors)
{
    return std::make_unique<Update>(tensors);
}

} // namespace layerbench::loops
