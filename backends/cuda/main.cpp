#include "backends/cuda/description.h"
#include "backends/cuda/kernels.h"
#include "backends/cuda/recording.h"
#include "backends/runtime/graph_service.h"
#include "backends/runtime/system.h"

#include <cstdlib>

namespace layerbench::cuda {
namespace {

class CudaEngine : public Engine
{
public:
    explicit CudaEngine(const EngineSettings& settings) : m_context(deviceNumber(settings.contender.device))
    {
        // Only now, or the driver's own threads would share the one core of the thread that launches.
        prepareComputeThread(0, settings.cpus);
    }

    std::unique_ptr<Tensor> allocate(const TensorInfo& info) override
    {
        return std::make_unique<DeviceTensor>(m_context, info);
    }

    std::unique_ptr<Tensor> view(const Tensor& tensor, const TensorInfo& info) override
    {
        return std::make_unique<DeviceTensor>(static_cast<const DeviceTensor&>(tensor), info);
    }

    void upload(Tensor& tensor, std::span<const std::byte> bytes) override
    {
        m_context.upload(deviceData(&tensor), bytes);
    }

    void download(const Tensor& tensor, std::span<std::byte> bytes) override
    {
        m_context.download(deviceData(&tensor), bytes);
    }

    std::unique_ptr<Kernel> createKernel(const Op& op, const KernelTensors& tensors) override
    {
        return std::visit([&](const auto& concrete) { return makeKernel(m_context, concrete, tensors); }, op);
    }

    std::function<void()> record(std::function<void()> launches) override { return recordGraph(m_context, launches); }
    void synchronize() override { m_context.synchronize(); }

private:
    Context m_context;
};

std::unique_ptr<Engine> openEngine(const EngineSettings& settings)
{
    return std::make_unique<CudaEngine>(settings);
}

} // namespace
} // namespace layerbench::cuda

int main()
{
    // These variables outrank what a program asks for, and reports promise plain single precision.
    setenv("NVIDIA_TF32_OVERRIDE", "0", 1);
    unsetenv("CUBLAS_EMULATE_SINGLE_PRECISION");
    return layerbench::runWorker({layerbench::cuda::describe, layerbench::cuda::openEngine});
}
