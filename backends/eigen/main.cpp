#include "backends/eigen/kernels.h"
#include "backends/eigen/threads.h"
#include "backends/runtime/graph_service.h"
#include "backends/runtime/openmp_engine.h"

#include <Eigen/Core>

namespace layerbench::eigen {
namespace {

class EigenEngine : public OpenMpEngine
{
public:
    explicit EigenEngine(const EngineSettings& settings) { startThreads(settings.contender.threads, settings.cpus); }

    std::unique_ptr<Kernel> createKernel(const Op& op, const KernelTensors& tensors) override
    {
        return std::visit([&](const auto& concrete) { return makeKernel(concrete, tensors); }, op);
    }
};

std::string version()
{
    // Eigen 5 moved to semantic versions, and left its "world" version at 3.
#ifdef EIGEN_PATCH_VERSION
    return Message("%1.%2.%3").arg(EIGEN_MAJOR_VERSION, EIGEN_MINOR_VERSION, EIGEN_PATCH_VERSION);
#else
    return Message("%1.%2.%3").arg(EIGEN_WORLD_VERSION, EIGEN_MAJOR_VERSION, EIGEN_MINOR_VERSION);
#endif
}

Description describe()
{
    return {.name = "eigen",
            .version = version(),
            .devices = {{std::string(cpuDevice)}},
            .properties = {{"simd", Eigen::SimdInstructionSetsInUse()},
                           {"compiler", COMPILER_NAME},
                           {"build_flags", BUILD_FLAGS},
                           {"threading", "OpenMP"},
                           {"denormals", "flushed"}},
            .canEvictCaches = true};
}

std::unique_ptr<Engine> open(const EngineSettings& settings)
{
    return std::make_unique<EigenEngine>(settings);
}

} // namespace
} // namespace layerbench::eigen

int main()
{
    return layerbench::runWorker({layerbench::eigen::describe, layerbench::eigen::open});
}
