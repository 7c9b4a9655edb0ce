/// Queues our own kernels on a stream.
#pragma once

#include "backends/cuda/kernels/cells.h"
#include "backends/cuda/kernels/channel_norm.h"
#include "backends/cuda/kernels/images.h"
#include "backends/cuda/kernels/int8_steps.h"
#include "backends/cuda/kernels/lines.h"
#include "backends/cuda/kernels/map.h"
#include "backends/cuda/kernels/movement.h"
#include "backends/cuda/kernels/random.h"
#include "backends/cuda/kernels/reductions.h"
#include "backends/cuda/kernels/update.h"

#include <cuda_runtime_api.h>

namespace layerbench::cuda {

using OwnKernel =
    std::variant<Map, MapGradient, Transposition, Padding, GatherRows, ScatterRows, Pooling, PoolingGradient, Enlarging,
                 EnlargingGradient, RowReducing, ColumnReducing, Softmax, SoftmaxGradient, RowNorm, RowNormGradient,
                 ChannelSums, GroupMoments, GroupSlopes, ChannelNormGradient, RowMasking, CellForward, CellBackward,
                 NextKey, Noising, Rotating, Updating, RowRounding, Rescaling>;

/// In the order of OwnKernel.
inline constexpr std::array<std::string_view, std::variant_size_v<OwnKernel>> ownKernelNames{
    "map",          "map",          "transposition", "padding",      "gather",   "scatter", "pooling",  "pooling",
    "enlarging",    "enlarging",    "reduction",     "reduction",    "softmax",  "softmax", "row norm", "row norm",
    "channel norm", "channel norm", "channel norm",  "channel norm", "row mask", "cell",    "cell",     "new key",
    "noise",        "rotation",     "update",        "rounding",     "rescaling"};

/// The kernel's arrays are of `type`, or in single precision.
[[nodiscard]] cudaError_t launch(const OwnKernel& kernel, DataType type, cudaStream_t stream);

/// It lies in pinned memory.
struct Hold
{
    int isReleased = 0; ///< set by the host
    int hasGivenUp = 0; ///< set by the GPU
};

/// Holds back all later work on the stream until it is released. It gives up after some milliseconds, since the host
/// would wait for ever once the stream's queue is full.
[[nodiscard]] cudaError_t launchHold(volatile Hold* hold, cudaStream_t stream);

} // namespace layerbench::cuda
