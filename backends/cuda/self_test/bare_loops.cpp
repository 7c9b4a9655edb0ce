#include "backends/cuda/self_test/bare_loops.h"

#include "backends/cuda/context.h"
#include "backends/cuda/description.h"
#include "backends/cuda/engine.h"
#include "backends/runtime/graph_service.h"
#include "backends/runtime/timing.h"
#include "core/catalog/case.h"
#include "core/protocol/case_data.h"
#include "core/stats/summary.h"

namespace layerbench::cuda {
namespace {

constexpr float unity = 1;
constexpr float nought = 0;

/// A case's own numbers, since the power that a GPU draws, and so its clock, depends on them.
struct BareCase
{
    BareCase(const std::string& gpu, std::string caseText)
        : device(gpu), text(std::move(caseText)), context(deviceNumber(gpu), DataType::F32)
    {
        const Graph graph = lower(parseCase(text));
        for (const SeededTensor& seeded : seededTensors(graph)) {
            const std::vector numbers = seededRows<float>(graph.tensors[seeded.tensor], seeded.seed);
            context.upload(operands.emplace_back(context.allocate(numbers.size() * sizeof(float))).get(),
                           std::as_bytes(std::span(numbers)));
        }
        output = context.allocate(elementCount(graph.tensors[graph.outputs[0]].shape) * sizeof(float));
    }

    TimeRatio against(const std::string& name, const std::function<void()>& call) const
    {
        GraphService worker({describe, openEngine});
        worker.handle(HelloRequest{Contender{.backend = "cuda", .device = device}});
        const std::string implementation = worker.handle(PrepareRequest{text}).implementation;
        constexpr Index calls = 5;
        const auto bare = [&] {
            const std::chrono::nanoseconds time = timeOf([&] {
                for (Index i = 0; i < calls; ++i)
                    call();
                context.synchronize();
            });
            return static_cast<double>(time.count()) / calls;
        };
        bare();
        Samples times;
        Samples ratios;
        Samples shares;
        for (int turn = 0; turn < 15; ++turn) {
            const Measured reported = worker.handle(MeasureRequest{.samples = 1, .callsPerSample = calls});
            ratios.push_back(reported.samples.at(0) / times.emplace_back(bare()));
            shares.push_back(reported.deviceSamples.at(0) / reported.samples.at(0));
        }
        return {Message("%1 (%2) over %3").arg(text, implementation, name), median(times), median(ratios),
                median(shares)};
    }

    std::string device;
    std::string text;
    Context context;
    std::vector<DeviceMemory> operands;
    DeviceMemory output;
};

} // namespace

TimeRatio productAgainstBareLoop(const std::string& device)
{
    constexpr int size = 4096;
    const BareCase bare(device, Message("MatMul@%1x%1,%1x%1").arg(size));
    const auto operation = create<Handle<cublasLtMatmulDesc_t, cublasLtMatmulDescDestroy>>(
        "cublasLtMatmulDescCreate", cublasLtMatmulDescCreate, CUBLAS_COMPUTE_32F, CUDA_R_32F);
    const auto square = create<Handle<cublasLtMatrixLayout_t, cublasLtMatrixLayoutDestroy>>(
        "cublasLtMatrixLayoutCreate", cublasLtMatrixLayoutCreate, CUDA_R_32F, size, size, size);
    const auto preference = create<Handle<cublasLtMatmulPreference_t, cublasLtMatmulPreferenceDestroy>>(
        "cublasLtMatmulPreferenceCreate", cublasLtMatmulPreferenceCreate);
    const std::uint64_t bytes = Context::productWorkspaceBytes;
    check(cublasLtMatmulPreferenceSetAttribute(preference.get(), CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, &bytes,
                                               sizeof bytes),
          "cublasLtMatmulPreferenceSetAttribute");
    cublasLtMatmulHeuristicResult_t best{};
    int count = 0;
    check(cublasLtMatmulAlgoGetHeuristic(bare.context.cublasLt(), operation.get(), square.get(), square.get(),
                                         square.get(), square.get(), preference.get(), 1, &best, &count),
          "cublasLtMatmulAlgoGetHeuristic");
    check(count > 0 ? best.state : CUBLAS_STATUS_NOT_SUPPORTED, "cublasLtMatmulAlgoGetHeuristic");
    return bare.against("cublasLtMatmul", [&] {
        check(cublasLtMatmul(bare.context.cublasLt(), operation.get(), &unity, bare.operands[1].get(), square.get(),
                             bare.operands[0].get(), square.get(), &nought, bare.output.get(), square.get(),
                             bare.output.get(), square.get(), &best.algo, bare.context.workspace(),
                             Context::productWorkspaceBytes, bare.context.stream()),
              "cublasLtMatmul");
    });
}

TimeRatio convolutionAgainstBareLoop(const std::string& device)
{
    constexpr int batch = 32;
    constexpr int side = 56;
    constexpr int channels = 256;
    const BareCase bare(device,
                        Message("Conv2D(%1, 3, padding=same, use_bias=False)@%2x%3x%3x%1").arg(channels, batch, side));
    const auto images =
        createShared<cudnnDestroyTensorDescriptor>("cudnnCreateTensorDescriptor", cudnnCreateTensorDescriptor);
    const auto filter =
        createShared<cudnnDestroyFilterDescriptor>("cudnnCreateFilterDescriptor", cudnnCreateFilterDescriptor);
    const auto convolution = createShared<cudnnDestroyConvolutionDescriptor>("cudnnCreateConvolutionDescriptor",
                                                                             cudnnCreateConvolutionDescriptor);
    check(cudnnSetTensor4dDescriptor(images.get(), CUDNN_TENSOR_NHWC, CUDNN_DATA_FLOAT, batch, channels, side, side),
          "cudnnSetTensor4dDescriptor");
    check(cudnnSetFilter4dDescriptor(filter.get(), CUDNN_DATA_FLOAT, CUDNN_TENSOR_NHWC, channels, channels, 3, 3),
          "cudnnSetFilter4dDescriptor");
    check(
        cudnnSetConvolution2dDescriptor(convolution.get(), 1, 1, 1, 1, 1, 1, CUDNN_CROSS_CORRELATION, CUDNN_DATA_FLOAT),
        "cudnnSetConvolution2dDescriptor");
    check(cudnnSetConvolutionMathType(convolution.get(), CUDNN_FMA_MATH), "cudnnSetConvolutionMathType");

    const std::size_t bytes = searchWorkspaceLimit();
    const DeviceMemory workspace = bare.context.allocate(bytes);
    cudnnConvolutionFwdAlgoPerf_t fastest{};
    int count = 0;
    check(cudnnFindConvolutionForwardAlgorithmEx(bare.context.cudnn(), images.get(), bare.operands[0].get(),
                                                 filter.get(), bare.operands[1].get(), convolution.get(), images.get(),
                                                 bare.output.get(), 1, &count, &fastest, workspace.get(), bytes),
          "cudnnFindConvolutionForwardAlgorithmEx");
    check(count > 0 ? fastest.status : CUDNN_STATUS_NOT_SUPPORTED, "cudnnFindConvolutionForwardAlgorithmEx");
    return bare.against(Message("cudnnConvolutionForward with algorithm %1").arg(static_cast<int>(fastest.algo)), [&] {
        check(cudnnConvolutionForward(bare.context.cudnn(), &unity, images.get(), bare.operands[0].get(), filter.get(),
                                      bare.operands[1].get(), convolution.get(), fastest.algo, workspace.get(), bytes,
                                      &nought, images.get(), bare.output.get()),
              "cudnnConvolutionForward");
    });
}

} // namespace layerbench::cuda
