#include "backends/cuda/kernels/dispatch.h"

#include <cub/block/block_reduce.cuh>
#include <cub/warp/warp_reduce.cuh>

namespace layerbench::cuda {
namespace {

constexpr int threadsPerBlock = 256;

struct WarpTeam
{
    static constexpr int size = 32;
    using Reduce = cub::WarpReduce<float>;

    __device__ int member() const { return static_cast<int>(threadIdx.x % size); }

    __device__ float reduce(float value, Combination combine) const
    {
        __shared__ Reduce::TempStorage storage[threadsPerBlock / size];
        // The result is in the first lane. The shuffle also keeps the next reduction from starting early.
        return __shfl_sync(0xffffffff, Reduce(storage[threadIdx.x / size]).Reduce(value, combine), 0);
    }
};

struct BlockTeam
{
    static constexpr int size = threadsPerBlock;
    using Reduce = cub::BlockReduce<float, size>;

    __device__ int member() const { return static_cast<int>(threadIdx.x); }

    __device__ float reduce(float value, Combination combine) const
    {
        __shared__ Reduce::TempStorage storage;
        __shared__ float shared;
        const float total = Reduce(storage).Reduce(value, combine);
        if (member() == 0)
            shared = total;
        __syncthreads();
        const float result = shared;
        __syncthreads(); // before the next reduction overwrites either
        return result;
    }
};

__device__ Index threadNumber()
{
    return Index{blockIdx.x} * threadsPerBlock + threadIdx.x;
}

// Without __grid_constant__, each thread would copy a kernel whose arrays it indexes to its local memory.
template <typename Element, int Width, typename Concrete>
__global__ void __launch_bounds__(threadsPerBlock) runThreads(const __grid_constant__ Concrete kernel, Index count)
{
    if (const Index thread = threadNumber(); thread < count)
        kernel.template run<Element, Width>(thread);
}

/// A team stays or leaves as a whole.
template <typename Element, int Width, typename Team, typename Concrete>
__global__ void __launch_bounds__(threadsPerBlock) runLines(const __grid_constant__ Concrete kernel, Index count)
{
    Team team;
    if (const Index line = threadNumber() / Team::size; line < count)
        kernel.template run<Element, Width>(line, team);
}

struct Launcher
{
    cudaStream_t stream;

    template <typename Concrete>
    cudaError_t start(void (*function)(Concrete, Index), Concrete kernel, Index count, int teamSize) const
    {
        const auto blocks = static_cast<unsigned>((count * teamSize + threadsPerBlock - 1) / threadsPerBlock);
        std::array<void*, 2> arguments{&kernel, &count};
        // Unlike <<<>>> with cudaGetLastError, this returns the status of this launch and of no earlier call.
        return cudaLaunchKernel(function, dim3(blocks), dim3(threadsPerBlock), arguments.data(), 0, stream);
    }

    template <typename Element, int Width, typename Concrete>
    cudaError_t launchThreads(const Concrete& kernel) const
    {
        return start(runThreads<Element, Width, Concrete>, kernel, kernel.count(), 1);
    }

    template <typename Element, int Width, typename Concrete>
    cudaError_t launchLines(const Concrete& kernel) const
    {
        const Lines lines = kernel.lines();
        if (lines.team() == TeamKind::Block)
            return start(runLines<Element, Width, BlockTeam, Concrete>, kernel, lines.count(), BlockTeam::size);
        if (lines.team() == TeamKind::Warp)
            return start(runLines<Element, Width, WarpTeam, Concrete>, kernel, lines.count(), WarpTeam::size);
        return start(runLines<Element, Width, ThreadTeam, Concrete>, kernel, lines.count(), ThreadTeam::size);
    }
};

} // namespace

cudaError_t launch(const OwnKernel& kernel, DataType type, cudaStream_t stream)
{
    return dispatch(Launcher{stream}, kernel, type);
}

} // namespace layerbench::cuda
