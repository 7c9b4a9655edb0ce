/// What each thread of the unary kernels does. Neighbouring threads take neighbouring packs, so accesses coalesce.
#pragma once

#include "backends/cuda/unary_functions.h"

namespace layerbench::cuda {

inline constexpr Index threadsPerBlock = 256;
inline constexpr Index packSize = 4;

/// Moves in one 128-bit access.
struct alignas(packSize * sizeof(float)) Pack
{
    float elements[packSize];
};

/// The arrays start on a pack's boundary, as all of cudaMalloc's do.
struct UnaryArrays
{
    Index count = 0;
    const float* input = nullptr;
    const float* outputGradient = nullptr; ///< null in the forward kernel
    float* result = nullptr;               ///< the output, or the input gradient
};

constexpr Index blockCount(Index elements)
{
    return (elements + threadsPerBlock * packSize - 1) / (threadsPerBlock * packSize);
}

template <bool Backward>
LAYERBENCH_HOST_DEVICE float unaryResult(UnaryFunction function, float x, float outputGradient)
{
    return Backward ? outputGradient * unaryDerivative(function, x) : unaryValue(function, x);
}

/// `thread` counts through the whole grid.
template <bool Backward>
LAYERBENCH_HOST_DEVICE void runUnaryThread(UnaryFunction function, const UnaryArrays& arrays, Index thread)
{
    const Index first = thread * packSize;
    if (first + packSize > arrays.count) {
        for (Index i = first; i < arrays.count; ++i)
            arrays.result[i] =
                unaryResult<Backward>(function, arrays.input[i], Backward ? arrays.outputGradient[i] : 0);
        return;
    }
    Pack pack = reinterpret_cast<const Pack*>(arrays.input)[thread];
    Pack outputGradient{};
    if constexpr (Backward)
        outputGradient = reinterpret_cast<const Pack*>(arrays.outputGradient)[thread];
    for (Index i = 0; i < packSize; ++i)
        pack.elements[i] = unaryResult<Backward>(function, pack.elements[i], outputGradient.elements[i]);
    reinterpret_cast<Pack*>(arrays.result)[thread] = pack;
}

} // namespace layerbench::cuda
