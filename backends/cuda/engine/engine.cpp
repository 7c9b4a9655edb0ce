#include "backends/cuda/engine/engine.h"

#include "backends/cuda/device/recording.h"
#include "backends/cuda/driver/description.h"
#include "backends/cuda/driver/management.h"
#include "backends/cuda/program/ops.h"
#include "backends/runtime/engine/system.h"

#include <cstdlib>

namespace layerbench::cuda {
namespace {

class CudaEngine : public Engine
{
public:
    explicit CudaEngine(const EngineSettings& settings) : m_context(settings)
    {
        // Only now, or the driver's own threads would share the one core of the thread that launches.
        prepareComputeThread(0, settings.cpus);
    }

    void beginCase(const std::string& title) override
    {
        m_case = title;
        m_programCount = 0;
    }

    std::unique_ptr<Tensor> allocate(const TensorInfo& info) override
    {
        auto tensor =
            std::make_unique<DeviceTensor>(info, m_context.dataType(), std::make_shared<std::shared_ptr<void>>());
        *tensor->storage = m_context.allocate(tensor->byteSize());
        return tensor;
    }

    std::unique_ptr<Tensor> view(const Tensor& tensor, const TensorInfo& info) override
    {
        return std::make_unique<DeviceTensor>(info, tensor.dataType(),
                                              static_cast<const DeviceTensor&>(tensor).storage);
    }

    void discard(Tensor& tensor) override { static_cast<DeviceTensor&>(tensor).storage->reset(); }

    void upload(Tensor& tensor, std::span<const std::byte> bytes) override
    {
        m_context.upload(viewOf(&tensor).array.data, bytes);
    }
    void download(const Tensor& tensor, std::span<std::byte> bytes) override
    {
        m_context.download(viewOf(&tensor).array.data, bytes);
    }

    std::unique_ptr<Kernel> createKernel(const Op& op, const KernelTensors& tensors) override
    {
        std::unique_ptr<Program> program = nextProgram();
        const auto planOp = [&](const auto& concrete) {
            if constexpr (requires { plan(*program, concrete, tensors); })
                plan(*program, concrete, tensors);
            else
                planElementwise(*program, std::array{BoundOp{op, tensors}});
        };
        std::visit(planOp, op);
        return program;
    }

    std::unique_ptr<Kernel> createFusedKernel(std::span<const BoundOp> chain) override
    {
        const BoundOp& head = chain.front();
        const Tail tail = chain.subspan(1);
        const auto fits = [&](const BoundOp& link) {
            return isElementwise(link.op) && link.tensors.output->shape() == head.tensors.output->shape() &&
                   link.tensors.training() == head.tensors.training();
        };
        if (!std::ranges::all_of(tail, fits))
            return nullptr;
        std::unique_ptr<Program> program = nextProgram();
        const auto planChain = [&](const auto& concrete) {
            if constexpr (requires { plan(*program, concrete, head.tensors, tail); })
                plan(*program, concrete, head.tensors, tail);
            else if (isElementwise(head.op))
                planElementwise(*program, chain);
            else
                program.reset();
        };
        std::visit(planChain, head.op);
        return program;
    }

    std::unique_ptr<Kernel> createJointUpdate(std::span<const UpdateTensors> weights) override
    {
        auto program = std::make_unique<Program>(m_context);
        planUpdate(*program, weights);
        return program;
    }

    std::function<void()> record(std::function<void()> launches) override
    {
        return m_context.replays() ? recordGraph(m_context, launches) : launches;
    }

    void synchronize() override { m_context.synchronize(); }

    bool hasDeviceClock() const override { return true; }

    std::optional<DeviceTime> timeOnDevice(const std::function<void()>& call, Index calls) override
    {
        return m_context.stopwatch().time(call, calls);
    }

    std::optional<Reason> warning() override { return m_management.throttling(m_context.device()); }

    /// It reads, since writing would leave dirty lines for the timed call to send to memory.
    std::function<void()> cacheEvictor(std::int64_t /*hostBytes*/) override
    {
        constexpr Index rowSize = 1024;
        const Index rows = 2 * cacheBytesOf(m_context.device()) / Index{sizeof(float)} / rowSize + 1;
        const auto reader = std::make_shared<Program>(m_context);
        addSum(*reader, reader->allocateSingles({rows, rowSize}), reader->allocateSingles({rows, 1}));
        return [this, reader] {
            reader->forward();
            m_context.synchronize();
        };
    }

private:
    std::unique_ptr<Program> nextProgram()
    {
        return std::make_unique<Program>(m_context, Message("%1, kernel %2").arg(m_case, ++m_programCount));
    }

    Context m_context;
    Management m_management;
    std::string m_case;
    int m_programCount = 0;
};

} // namespace

std::unique_ptr<Engine> openEngine(const EngineSettings& settings)
{
    const DataType type = dataTypeNamed(settings.contender.dataType);
    if ((type == DataType::Bf16 || type == DataType::Tf32) && generationOf(deviceNumber(settings.contender.device)) < 8)
        throw unsupported("bf16 and tf32 need compute capability 8.");
    setLibraryVariables(type == DataType::Tf32);
    loadRuntimeCompiler();
    return std::make_unique<CudaEngine>(settings);
}

void setLibraryVariables(bool allowsTf32)
{
    if (allowsTf32)
        unsetenv("NVIDIA_TF32_OVERRIDE");
    else
        setenv("NVIDIA_TF32_OVERRIDE", "0", 1);
    unsetenv("CUBLAS_EMULATE_SINGLE_PRECISION");
}

} // namespace layerbench::cuda
