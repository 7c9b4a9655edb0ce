/// Short runs as arrays of constant size, which stay in registers and need no loop for their ragged ends.
#pragma once

#include "backends/eigen/arrays/arrays.h"

namespace layerbench::eigen {

inline constexpr int packetSize = Eigen::internal::packet_traits<float>::size;

template <int Width>
using Chunk = Eigen::Array<float, Width, 1>;

template <int Width>
Eigen::Map<Chunk<Width>> chunkAt(float* elements)
{
    return Eigen::Map<Chunk<Width>>(elements);
}

template <int Width>
Eigen::Map<const Chunk<Width>> chunkAt(const float* elements)
{
    return Eigen::Map<const Chunk<Width>>(elements);
}

/// Calls `work(width, first)` for chunks that cover so many elements. Each width is a constant of at most `Packets`.
template <int Packets, typename Work>
EIGEN_ALWAYS_INLINE void forEachChunk(Index count, const Work& work)
{
    Index first = 0;
    const auto take = [&]<int Width>(std::integral_constant<int, Width> width) {
        for (; first + Width <= count; first += Width)
            work(width, first);
    };
    // The channels of a colour image.
    if (count == 3) {
        work(std::integral_constant<int, 3>(), first);
        return;
    }
    if constexpr (Packets > 1)
        take(std::integral_constant<int, Packets * packetSize>());
    take(std::integral_constant<int, packetSize>());
    if constexpr (packetSize > 8)
        take(std::integral_constant<int, 8>());
    if constexpr (packetSize > 4)
        take(std::integral_constant<int, 4>());
    take(std::integral_constant<int, 1>());
}

EIGEN_ALWAYS_INLINE void copyRun(float* target, const float* source, Index count)
{
    constexpr Index worthACall = 128;
    if (count >= worthACall) {
        std::copy_n(source, count, target);
        return;
    }
    forEachChunk<1>(count, [=]<int Width>(std::integral_constant<int, Width>, Index first) {
        chunkAt<Width>(target + first) = chunkAt<Width>(source + first);
    });
}

EIGEN_ALWAYS_INLINE void addRun(float* target, const float* source, Index count)
{
    forEachChunk<4>(count, [=]<int Width>(std::integral_constant<int, Width>, Index first) {
        chunkAt<Width>(target + first) += chunkAt<Width>(source + first);
    });
}

} // namespace layerbench::eigen
