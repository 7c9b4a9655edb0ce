#include "backends/onednn/backend.h"

#include "backends/loops/kernels.h"
#include "backends/onednn/kernels.h"
#include "backends/runtime/openmp_engine.h"
#include "backends/runtime/system.h"

#include <omp.h>
#include <oneapi/dnnl/dnnl_debug.h>

namespace layerbench::onednn {
namespace {

void startThreads(const EngineSettings& settings)
{
    omp_set_dynamic(0);
    omp_set_num_threads(settings.contender.threads);
    // Some primitives ask for a smaller team. Unless that is a team of one, libgomp ends the spare threads and later
    // starts new ones, which inherit the main thread's pinning: were it pinned, all of them would share its CPU.
    const bool pinsMainThread = settings.contender.threads <= 2;
#pragma omp parallel
    {
        const int number = omp_get_thread_num();
        prepareComputeThread(number, number > 0 || pinsMainThread ? settings.cpus : std::span<const int>());
    }
}

class OneDnnEngine : public OpenMpEngine
{
public:
    std::unique_ptr<Kernel> createKernel(const Op& op, const KernelTensors& tensors) override
    {
        return std::visit([&](const auto& concrete) { return kernelOf(concrete, tensors); }, op);
    }

    std::unique_ptr<Kernel> createFusedKernel(std::span<const BoundOp> chain) override
    {
        return programOf([&](Program& program) { return planFused(program, chain); });
    }

    void synchronize() override { m_stream.wait(); }

private:
    template <typename ConcreteOp>
    std::unique_ptr<Kernel> kernelOf(const ConcreteOp& op, const KernelTensors& tensors)
    {
        if constexpr (std::is_same_v<ConcreteOp, ops::Reshape>) {
            throw std::logic_error("The executor makes a reshape a view.");
        } else if constexpr (requires { loops::makeKernel(op, tensors); }) {
            return loops::makeKernel(op, tensors);
        } else {
            return programOf([&](Program& program) {
                plan(program, op, tensors);
                return true;
            });
        }
    }

    /// Null if `fill` returns false.
    std::unique_ptr<Kernel> programOf(const std::function<bool(Program&)>& fill)
    {
        auto program = std::make_unique<Program>(m_stream);
        try {
            return fill(*program) ? std::move(program) : nullptr;
        } catch (const dnnl::error& error) {
            if (error.status == dnnl_out_of_memory)
                throw std::bad_alloc();
            throw;
        }
    }

    dnnl::engine m_engine{dnnl::engine::kind::cpu, 0};
    dnnl::stream m_stream{m_engine};
};

std::string instructionSet()
{
    constexpr std::string_view prefix = "cpu_isa_";
    const std::string name = dnnl_cpu_isa2str(dnnl_get_effective_cpu_isa());
    return name.starts_with(prefix) ? name.substr(prefix.size()) : name;
}

} // namespace

Description describe()
{
    const dnnl_version_t& version = *dnnl_version();
    return {
        .name = "onednn",
        .version = Message("%1.%2.%3").arg(version.major, version.minor, version.patch),
        .devices = {{.id = std::string(cpuDevice)}},
        .modes = {"graph", "eager", "fused"},
        .properties = {{"threading", "OpenMP"}, {"isa", instructionSet()}, {"denormals", "flushed"}},
        .canEvictCaches = true,
    };
}

std::unique_ptr<Engine> open(const EngineSettings& settings)
{
    startThreads(settings);
    return std::make_unique<OneDnnEngine>();
}

} // namespace layerbench::onednn
