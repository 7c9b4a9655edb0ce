#include "backends/cuda/unary_launch.h"

#include <utility>

namespace layerbench::cuda {
namespace {

template <UnaryFunction Function, bool Backward>
__global__ void unaryKernel(UnaryArrays arrays)
{
    runUnaryThread<Backward>(Function, arrays, Index{blockIdx.x} * threadsPerBlock + threadIdx.x);
}

using KernelPointer = void (*)(UnaryArrays);

template <bool Backward, std::size_t... Functions>
KernelPointer kernelOf(UnaryFunction function, std::index_sequence<Functions...> /*all*/)
{
    const std::array<KernelPointer, sizeof...(Functions)> kernels{
        unaryKernel<static_cast<UnaryFunction>(Functions), Backward>...};
    return kernels.at(static_cast<std::size_t>(function));
}

} // namespace

cudaError_t launchUnary(UnaryFunction function, UnaryArrays arrays, cudaStream_t stream)
{
    constexpr std::make_index_sequence<unaryFunctionNames.names.size()> all;
    const KernelPointer kernel = arrays.outputGradient ? kernelOf<true>(function, all) : kernelOf<false>(function, all);
    std::array<void*, 1> arguments{&arrays};
    // Unlike <<<>>> with cudaGetLastError, this returns the status of this launch and of no earlier call.
    return cudaLaunchKernel(kernel, dim3(static_cast<unsigned>(blockCount(arrays.count))), dim3(threadsPerBlock),
                            arguments.data(), 0, stream);
}

} // namespace layerbench::cuda
