#include "backends/cuda/kernels/dispatch.h"

#include <cub/block/block_reduce.cuh>
#include <cub/warp/warp_reduce.cuh>

#include <algorithm>

namespace layerbench::cuda {
namespace {

constexpr int threadsPerBlock = 256;

#ifdef __NVCC__
static_assert(std::max({__CUDA_ARCH_LIST__}) >= 800, "Code from older PTX rounds to bf16 in software, on any card.");
#endif

/// The engine refuses bf16 on older cards, so their code need not be compiled.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
template <typename Element>
constexpr bool isRunnable = !std::is_same_v<Element, __nv_bfloat16>;
#else
template <typename Element>
constexpr bool isRunnable = true;
#endif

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

struct TileTeam
{
    static constexpr int size = Columns::tileMembers;
    static constexpr int teamsPerBlock = threadsPerBlock / size;
    static_assert(size == WarpTeam::size, "Each warp reduces the values of one team.");

    __device__ int member() const { return static_cast<int>(threadIdx.x / teamsPerBlock); }

    __device__ float reduce(float value, Combination combine) const
    {
        __shared__ float values[teamsPerBlock][size + 4]; // a warp's writes then go to different banks
        __shared__ float totals[teamsPerBlock];
        values[threadIdx.x % teamsPerBlock][member()] = value;
        __syncthreads();
        const float total = WarpTeam().reduce(values[threadIdx.x / size][threadIdx.x % size], combine);
        if (threadIdx.x % size == 0)
            totals[threadIdx.x / size] = total;
        __syncthreads();
        return totals[threadIdx.x % teamsPerBlock];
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
    if constexpr (isRunnable<Element>) {
        if (const Index thread = threadNumber(); thread < count)
            kernel.template run<Element, Width>(thread);
    }
}

/// A team stays or leaves as a whole.
template <typename Element, int Width, typename Team, typename Concrete>
__global__ void __launch_bounds__(threadsPerBlock) runLines(const __grid_constant__ Concrete kernel, Index count)
{
    if constexpr (isRunnable<Element>) {
        Team team;
        if (const Index line = threadNumber() / Team::size; line < count)
            kernel.template run<Element, Width>(line, team);
    }
}

/// The teams of a block wait for each other, so those beyond the last line do that one again.
template <typename Element, int Width, typename Concrete>
__global__ void __launch_bounds__(threadsPerBlock) runTiles(const __grid_constant__ Concrete kernel, Index count)
{
    if constexpr (isRunnable<Element>) {
        TileTeam team;
        const Index line = Index{blockIdx.x} * TileTeam::teamsPerBlock + threadIdx.x % TileTeam::teamsPerBlock;
        kernel.template run<Element, Width>(line < count ? line : count - 1, team);
    }
}

__global__ void holdStream(volatile Hold* hold)
{
    constexpr long long mostCycles = 10'000'000;
    for (const long long start = clock64(); hold->isReleased == 0; __nanosleep(200)) {
        if (clock64() - start > mostCycles) {
            hold->hasGivenUp = 1;
            return;
        }
    }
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

    template <typename Element, int Width, typename Concrete>
    cudaError_t launchColumns(const Concrete& kernel) const
    {
        if (kernel.team() == TeamKind::Tile)
            return start(runTiles<Element, Width, Concrete>, kernel, kernel.lineCount(), TileTeam::size);
        return start(runLines<Element, Width, ThreadTeam, Concrete>, kernel, kernel.lineCount(), ThreadTeam::size);
    }
};

} // namespace

cudaError_t launch(const OwnKernel& kernel, DataType type, cudaStream_t stream)
{
    return dispatch(Launcher{stream}, kernel, type);
}

cudaError_t launchHold(volatile Hold* hold, cudaStream_t stream)
{
    std::array<void*, 1> arguments{static_cast<void*>(&hold)};
    return cudaLaunchKernel(holdStream, dim3(1), dim3(1), arguments.data(), 0, stream);
}

} // namespace layerbench::cuda
