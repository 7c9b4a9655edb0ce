#include "backends/onednn/backend.h"

#include "backends/loops/kernels.h"
#include "backends/onednn/program/kernels.h"
#include "backends/onednn/program/widened_kernel.h"
#include "backends/runtime/engine/openmp_engine.h"
#include "backends/runtime/engine/system.h"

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
    using OpenMpEngine::OpenMpEngine;

    std::unique_ptr<Kernel> createKernel(const Op& op, const KernelTensors& tensors) override
    {
        return std::visit([&](const auto& concrete) { return kernelOf(concrete, tensors); }, op);
    }

    std::unique_ptr<Kernel> createFusedKernel(std::span<const BoundOp> chain) override
    {
        return programOf(dataType(), [&](Program& program) { return planFused(program, chain); });
    }

    bool addsInPlace(const Op& first) const override
    {
        const auto* convolution = std::get_if<ops::Convolution>(&first);
        return convolution && convolution->groups == 1;
    }

    std::unique_ptr<Kernel> createUpdate(const UpdateTensors& tensors) override { return loops::makeUpdate(tensors); }

    void synchronize() override { m_stream.wait(); }

private:
    template <typename ConcreteOp>
    std::unique_ptr<Kernel> kernelOf(const ConcreteOp& op, const KernelTensors& tensors)
    {
        const DataType type = tensors.output->dataType();
        if constexpr (std::is_same_v<ConcreteOp, ops::Reshape>) {
            throw std::logic_error("The executor makes a reshape a view.");
        } else if constexpr (requires { loops::makeKernel(op, tensors); }) {
            if (type == DataType::F32)
                return loops::makeKernel(op, tensors);
        } else {
            // A fast kernel in single precision beats a reference kernel in a half type, converting and all.
            std::unique_ptr<Kernel> kernel = programOf(type, [&](Program& program) {
                plan(program, op, tensors);
                return type == DataType::F32 || !program.usesReference();
            });
            if (kernel)
                return kernel;
        }
        ConcreteOp widened = op;
        if constexpr (std::is_same_v<ConcreteOp, ops::MaskRows>)
            widened.value = roundedTo(type, static_cast<float>(op.value));
        return widenedKernel(m_stream, tensors, [&](const KernelTensors& twins) { return kernelOf(widened, twins); });
    }

    /// Null if `fill` returns false, or needs what oneDNN lacks in a half type.
    std::unique_ptr<Kernel> programOf(DataType type, const std::function<bool(Program&)>& fill)
    {
        auto program = std::make_unique<Program>(m_stream, precisionOf(type));
        try {
            return fill(*program) ? std::move(program) : nullptr;
        } catch (const dnnl::error& error) {
            if (error.status == dnnl_out_of_memory)
                throw std::bad_alloc();
            if (error.status == dnnl_unimplemented && type != DataType::F32)
                return nullptr;
            throw;
        }
    }

    dnnl::engine m_engine{dnnl::engine::kind::cpu, 0};
    dnnl::stream m_stream{m_engine};
};

/// Those that the processor multiplies matrices in. On the first processors with AVX-512, oneDNN only emulates bf16.
std::vector<std::string> offeredDataTypes()
{
    const dnnl::cpu_isa isa = dnnl::get_effective_cpu_isa();
    const bool emulates = isa == dnnl::cpu_isa::avx512_core || isa == dnnl::cpu_isa::avx512_core_vnni;
    const dnnl::engine engine(dnnl::engine::kind::cpu, 0);
    std::vector names{dataTypeNames.of(DataType::F32)};
    for (const DataType type : {DataType::Bf16, DataType::F16}) {
        const Layout matrix = denseLayout({64, 64}, precisionOf(type));
        const dnnl::matmul::primitive_desc product(engine, matrix, matrix, matrix, attributes(), mayBeMissing);
        if (!emulates && gradeOf(product) > Grade::Reference)
            names.push_back(dataTypeNames.of(type));
    }
    return names;
}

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
        .dataTypes = offeredDataTypes(),
        .properties = {{"threading", "OpenMP"},
                       {"isa", instructionSet()},
                       {"host_loops", LOOP_LEVEL},
                       {"denormals", "flushed"}},
        .canEvictCaches = true,
        .canQuantize = true,
    };
}

std::unique_ptr<Engine> open(const EngineSettings& settings)
{
    startThreads(settings);
    return std::make_unique<OneDnnEngine>(dataTypeNamed(settings.contender.dataType));
}

} // namespace layerbench::onednn
