/// A GPU that is played by the CPU, for tests alone. These files define the functions of CUDA, cuBLASLt and cuDNN that
/// need a device, by their documented meaning, and read the real libraries' descriptors. So they show whether the
/// worker asks for the right things. They show nothing of what a GPU or NVIDIA's kernels do.
///
/// The variable SIMULATED_GPU may hold these words:
///   fussy   the libraries refuse all that the worker has another way for
///   idle    calls are checked, and nothing is computed
///   small   there are 64 MiB of memory
///   broken  the error function ruins the process, as a stray access would
///   wrong   our kernel computes a sigmoid in place of tanh
///   absent  the driver shows no GPU
///   sluggish   the ways that are usually the fastest are the slowest
///   crowded    every hold gives up, as if the queue were full
///   diligent   what waits behind a hold is computed too
///   hopper     the real cuDNN builds the plans of its graph interface, for an H100
/// With SIMULATED_GPU_LOCK, the first GPU is in exclusive-process mode. That file gets a byte from each process that
/// has held it.
///
/// The GPU's clock counts no real time, so that every choice by timing comes out the same in each run.
#pragma once

#include "core/graph/data_type.h"
#include "core/graph/shape.h"

#include <cuda_runtime_api.h>

#include <chrono>
#include <functional>
#include <set>

namespace layerbench::simulated {

bool behaves(std::string_view word);

struct Counts
{
    int allocations = 0;
    int copies = 0; ///< to or from the host
    int holds = 0;
    int launches = 0;
    int replays = 0;
    int graphPlans = 0;     ///< which cuDNN would have compiled
    int comparedShapes = 0; ///< of outputs, with what the real cuDNN says they are
    std::size_t liveBytes = 0;
    std::set<std::string> lineInstances;  ///< each kernel, width and team that a GPU would have run along lines
    std::vector<std::string> ownLaunches; ///< "map, width 8, flat", for each launch of a kernel of ours
};
Counts& counts();

/// On the GPU's clock. These are far longer than the host takes to queue a call.
using Ticks = std::chrono::duration<int, std::deci>;
inline constexpr Ticks ownKernelTime{10};
/// What an idle stream waits for a launch.
inline constexpr Ticks launchLatency{5};
Ticks libraryTime();

/// Runs the work now, or with each replay while the stream is captured. What has more than some billion operations is
/// left undone, and so is what waits behind a hold, which is only timed. An exception becomes a sticky error.
cudaError_t enqueue(cudaStream_t stream, double operations, std::function<void()> work, Ticks time = libraryTime());
/// Until the next synchronisation, which hangs unless the flag is set by then.
cudaError_t hold(cudaStream_t stream, const volatile int* isReleased);

/// Throws unless all these bytes lie in one allocation.
void requireAllocated(const void* memory, std::size_t bytes);
void require(bool condition, const char* what);

using Numbers = std::vector<double>;

/// Elements in the device's memory, which are read and written in the row-major order of `shape`.
struct Elements
{
    DataType type = DataType::F32;
    Shape shape;
    Shape strides;

    Numbers read(const void* memory) const;
    /// A library reads what was there only where `beta` is not zero.
    void write(void* memory, const Numbers& numbers, double alpha = 1, double beta = 0) const;
};
Elements denseElements(DataType type, const Shape& shape);

} // namespace layerbench::simulated
