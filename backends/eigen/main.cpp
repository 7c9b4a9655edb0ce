#include "backends/eigen/arrays/threads.h"
#include "backends/eigen/steps/kernels.h"
#include "backends/loops/kernels.h"
#include "backends/runtime/engine/openmp_engine.h"
#include "backends/runtime/service/graph_service.h"

#include <Eigen/Core>

#include <stdexcept>

namespace layerbench::eigen {
namespace {

template <typename Concrete, typename... Candidates>
constexpr bool isOneOf = (std::is_same_v<Concrete, Candidates> || ...);

template <typename Concrete>
std::unique_ptr<Kernel> kernelOf(const Concrete& op, const KernelTensors& tensors)
{
    if constexpr (isOneOf<Concrete, ops::Noise, ops::Uniform, ops::RandomRotation>)
        return loops::makeKernel(op, tensors);
    else if constexpr (isOneOf<Concrete, ops::Unary, ops::Affine, ops::Rectifier, ops::Elu, ops::ParametricRelu,
                               ops::Binary, ops::Transfer>)
        return makeElementwiseKernel(std::array{BoundOp{op, tensors}});
    else if constexpr (isOneOf<Concrete, ops::Reshape>)
        throw std::logic_error("A reshape is a view, and has no kernel.");
    else if constexpr (isOneOf<Concrete, ops::QuantizedLinear>)
        throw unsupported("Eigen has no kernel for quantised weights.");
    else
        return makeKernel(op, tensors);
}

class EigenEngine : public OpenMpEngine
{
public:
    explicit EigenEngine(const EngineSettings& settings) { startThreads(settings.contender.threads, settings.cpus); }

    std::unique_ptr<Kernel> createKernel(const Op& op, const KernelTensors& tensors) override
    {
        return std::visit([&](const auto& concrete) { return kernelOf(concrete, tensors); }, op);
    }

    std::unique_ptr<Kernel> createFusedKernel(std::span<const BoundOp> chain) override
    {
        return makeFusedKernel(chain);
    }

    std::unique_ptr<Kernel> createUpdate(const UpdateTensors& tensors) override { return makeUpdate(tensors); }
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
            .modes = {"graph", "eager", "fused"},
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
    return layerbench::runWorker({layerbench::eigen::describe, layerbench::eigen::open, LEVEL_NAME});
}
