#include "backends/cuda/self_test/bare_loops.h"

#include "backends/conformance/conformance.h"
#include "backends/cuda/device/context.h"
#include "backends/cuda/driver/description.h"
#include "backends/cuda/engine/engine.h"
#include "backends/runtime/engine/timing.h"
#include "backends/runtime/service/graph_service.h"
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
    BareCase(const std::string& gpu, const std::string& dataType, std::string caseText)
        : contender{.backend = "cuda", .device = gpu, .dataType = dataType},
          text(std::move(caseText)),
          context(EngineSettings{contender})
    {
        const DataType type = context.dataType();
        const Graph graph = lower(parseCase(text));
        for (const SeededTensor& seeded : seededTensors(graph)) {
            const std::vector numbers = seededRows<float>(graph.tensors[seeded.tensor], seeded.seed);
            std::vector<std::uint16_t> halves(type == DataType::F32 ? 0 : numbers.size());
            for (std::size_t i = 0; i < halves.size(); ++i)
                halves[i] = halfBitsOf(type, numbers[i]);
            const std::span bytes =
                halves.empty() ? std::as_bytes(std::span(numbers)) : std::as_bytes(std::span(halves));
            context.upload(operands.emplace_back(context.allocate(bytes.size())).get(), bytes);
        }
        output = context.allocate(elementCount(graph.tensors[graph.outputs[0]].shape) * bytesOf(type));
    }

    /// Per call, in a plain loop.
    double nanosecondsOf(const std::function<void()>& call) const
    {
        const std::chrono::nanoseconds time = timeOf([&] {
            for (Index i = 0; i < calls; ++i)
                call();
            context.synchronize();
        });
        return static_cast<double>(time.count()) / calls;
    }

    TimeRatio against(const std::string& name, const std::function<void()>& call) const
    {
        GraphService worker({describe, openEngine});
        worker.handle(HelloRequest{contender});
        const std::string implementation = worker.handle(conformance::requestFor(text)).implementation.text;
        nanosecondsOf(call);
        Samples times;
        Samples ratios;
        Samples shares;
        for (int turn = 0; turn < 15; ++turn) {
            const Measured reported =
                worker.handle(MeasureRequest{.samples = 1, .callsPerSample = calls, .wantsDeviceTime = true});
            ratios.push_back(reported.samples.at(0) / times.emplace_back(nanosecondsOf(call)));
            for (const double onDevice : reported.deviceSamples)
                shares.push_back(onDevice / reported.samples.at(0));
        }
        if (shares.empty())
            throw Failure(Status::Failed, {reasons::libraryError, "The calls never waited behind the hold."});
        return {Message("%1 in %2 (%3) over %4").arg(text, contender.dataType, implementation, name), median(times),
                median(ratios), median(shares)};
    }

    static constexpr Index calls = 10;

    Contender contender;
    std::string text;
    Context context;
    std::vector<DeviceMemory> operands;
    DeviceMemory output;
};

} // namespace

TimeRatio productAgainstBareLoop(const std::string& device)
{
    constexpr int size = 4096;
    const BareCase bare(device, "f32", Message("MatMul@%1x%1,%1x%1").arg(size));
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
    std::array<cublasLtMatmulHeuristicResult_t, 8> suggestions{};
    int count = 0;
    check(cublasLtMatmulAlgoGetHeuristic(bare.context.cublasLt(), operation.get(), square.get(), square.get(),
                                         square.get(), square.get(), preference.get(), suggestions.size(),
                                         suggestions.data(), &count),
          "cublasLtMatmulAlgoGetHeuristic");
    const auto launchWith = [&](const cublasLtMatmulAlgo_t& algorithm) {
        return cublasLtMatmul(bare.context.cublasLt(), operation.get(), &unity, bare.operands[1].get(), square.get(),
                              bare.operands[0].get(), square.get(), &nought, bare.output.get(), square.get(),
                              bare.output.get(), square.get(), &algorithm, bare.context.workspace(),
                              Context::productWorkspaceBytes, bare.context.stream());
    };
    std::map<double, cublasLtMatmulAlgo_t> byTime;
    for (const cublasLtMatmulHeuristicResult_t& each : std::span(suggestions).first(count)) {
        if (each.state == CUBLAS_STATUS_SUCCESS && launchWith(each.algo) == CUBLAS_STATUS_SUCCESS) {
            bare.context.synchronize();
            byTime[bare.nanosecondsOf([&] { launchWith(each.algo); })] = each.algo;
        }
    }
    check(byTime.empty() ? CUBLAS_STATUS_NOT_SUPPORTED : CUBLAS_STATUS_SUCCESS, "cublasLtMatmulAlgoGetHeuristic");
    return bare.against("cublasLtMatmul", [&] { check(launchWith(byTime.begin()->second), "cublasLtMatmul"); });
}

/// In f16, where the worker has no faster layout to turn to.
TimeRatio convolutionAgainstBareLoop(const std::string& device)
{
    constexpr int batch = 32;
    constexpr int side = 56;
    constexpr int channels = 256;
    const BareCase bare(device, "f16",
                        Message("Conv2D(%1, 3, padding=same, use_bias=False)@%2x%3x%3x%1").arg(channels, batch, side));
    const auto images =
        createShared<cudnnDestroyTensorDescriptor>("cudnnCreateTensorDescriptor", cudnnCreateTensorDescriptor);
    const auto filter =
        createShared<cudnnDestroyFilterDescriptor>("cudnnCreateFilterDescriptor", cudnnCreateFilterDescriptor);
    const auto convolution = createShared<cudnnDestroyConvolutionDescriptor>("cudnnCreateConvolutionDescriptor",
                                                                             cudnnCreateConvolutionDescriptor);
    check(cudnnSetTensor4dDescriptor(images.get(), CUDNN_TENSOR_NHWC, CUDNN_DATA_HALF, batch, channels, side, side),
          "cudnnSetTensor4dDescriptor");
    check(cudnnSetFilter4dDescriptor(filter.get(), CUDNN_DATA_HALF, CUDNN_TENSOR_NHWC, channels, channels, 3, 3),
          "cudnnSetFilter4dDescriptor");
    check(
        cudnnSetConvolution2dDescriptor(convolution.get(), 1, 1, 1, 1, 1, 1, CUDNN_CROSS_CORRELATION, CUDNN_DATA_FLOAT),
        "cudnnSetConvolution2dDescriptor");
    check(cudnnSetConvolutionMathType(convolution.get(), CUDNN_TENSOR_OP_MATH), "cudnnSetConvolutionMathType");

    const std::size_t bytes = searchWorkspaceLimit();
    const DeviceMemory workspace = bare.context.allocate(bytes);
    cudnnConvolutionFwdAlgoPerf_t fastest{};
    int count = 0;
    check(cudnnFindConvolutionForwardAlgorithmEx(bare.context.cudnn(), images.get(), bare.operands[0].get(),
                                                 filter.get(), bare.operands[1].get(), convolution.get(), images.get(),
                                                 bare.output.get(), 1, &count, &fastest, workspace.get(), bytes),
          "cudnnFindConvolutionForwardAlgorithmEx");
    check(count > 0 ? fastest.status : CUDNN_STATUS_NOT_SUPPORTED, "cudnnFindConvolutionForwardAlgorithmEx");
    check(cudnnSetConvolutionMathType(convolution.get(), fastest.mathType), "cudnnSetConvolutionMathType");
    return bare.against(Message("cudnnConvolutionForward with algorithm %1").arg(static_cast<int>(fastest.algo)), [&] {
        check(cudnnConvolutionForward(bare.context.cudnn(), &unity, images.get(), bare.operands[0].get(), filter.get(),
                                      bare.operands[1].get(), convolution.get(), fastest.algo, workspace.get(), bytes,
                                      &nought, images.get(), bare.output.get()),
              "cudnnConvolutionForward");
    });
}

} // namespace layerbench::cuda
