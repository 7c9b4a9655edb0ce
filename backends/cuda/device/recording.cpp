#include "backends/cuda/device/recording.h"

namespace layerbench::cuda {
namespace {

using CapturedGraph = Handle<cudaGraph_t, cudaGraphDestroy>;
using ExecutableGraph = Handle<cudaGraphExec_t, cudaGraphExecDestroy>;

CapturedGraph capture(cudaStream_t stream, const std::function<void()>& launches)
{
    // In this mode an allocation or a synchronisation among the launches is an error, as it should be.
    check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal), "cudaStreamBeginCapture");
    std::exception_ptr failure;
    try {
        launches();
    } catch (...) {
        failure = std::current_exception();
    }
    // Even a failed capture has to end, or the stream would be lost to all later cases.
    cudaGraph_t raw = nullptr;
    const cudaError_t status = cudaStreamEndCapture(stream, &raw);
    CapturedGraph graph(raw);
    if (failure)
        std::rethrow_exception(failure);
    check(status, "cudaStreamEndCapture");
    return graph;
}

} // namespace

std::function<void()> recordGraph(const Context& context, const std::function<void()>& launches)
{
    // Libraries set themselves up on first use, with calls that a capture forbids.
    launches();
    context.synchronize();

    cudaStream_t stream = context.stream();
    const CapturedGraph graph = capture(stream, launches);
    const std::shared_ptr executable =
        create<ExecutableGraph>("cudaGraphInstantiateWithFlags", cudaGraphInstantiateWithFlags, graph.get(), 0);
    check(cudaGraphUpload(executable.get(), stream), "cudaGraphUpload");
    return [executable, stream] { check(cudaGraphLaunch(executable.get(), stream), "cudaGraphLaunch"); };
}

} // namespace layerbench::cuda
