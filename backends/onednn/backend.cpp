#include "backends/onednn/backend.h"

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
        auto program = std::make_unique<Program>(m_stream);
        try {
            std::visit([&](const auto& concrete) { plan(*program, concrete, tensors); }, op);
        } catch (const dnnl::error& error) {
            if (error.status == dnnl_out_of_memory)
                throw std::bad_alloc();
            throw;
        }
        program->allocateScratchpad();
        return program;
    }

    void synchronize() override { m_stream.wait(); }

private:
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
