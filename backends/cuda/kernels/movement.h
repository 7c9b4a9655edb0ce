/// The kernels that move elements and compute nothing.
#pragma once

#include "backends/cuda/kernels/arrays.h"

namespace layerbench::cuda {

/// Copies matrices that the source holds by rows and the destination by columns. A thread turns a square of `width`
/// rows in its registers, and a warp takes 8 by 4 squares, so that both sides move whole sectors.
struct Transposition
{
    static constexpr int squaresDown = 8;
    static constexpr int squaresAcross = 4;

    Axes matrices;
    int width = 1;
    int rows = 1;
    int columns = 1;
    Strided source;
    int rowStride = 0;
    Strided destination;
    int columnStride = 0;

    constexpr Index warpsDown() const { return (Index{rows} / width + squaresDown - 1) / squaresDown; }
    constexpr Index warpsAcross() const { return (Index{columns} / width + squaresAcross - 1) / squaresAcross; }
    Index count() const { return matrices.count() * warpsDown() * warpsAcross() * squaresDown * squaresAcross; }

    template <typename Element, int Width>
    LAYERBENCH_HOST_DEVICE void run(Index thread) const
    {
        Digits warp(thread / (Index{squaresDown} * squaresAcross));
        const Index row =
            (Index{warp.take(static_cast<int>(warpsDown()))} * squaresDown + thread % squaresDown) * Width;
        const Index column =
            (Index{warp.take(static_cast<int>(warpsAcross()))} * squaresAcross + thread / squaresDown % squaresAcross) *
            Width;
        if (row >= rows || column >= columns)
            return;
        const PerAxis matrix = matrices.coordinatesOf(warp.rest());
        const Index from = offsetOf(matrix, source.strides) + row * rowStride + column;
        const Index to = offsetOf(matrix, destination.strides) + column * columnStride + row;
        std::array<Pack<Width>, Width> turned;
        LAYERBENCH_UNROLL
        for (int i = 0; i < Width; ++i) {
            const Pack<Width> pack = loadPack<Element, Width>(source.array, from + Index{i} * rowStride);
            LAYERBENCH_UNROLL
            for (int j = 0; j < Width; ++j)
                turned[j][i] = pack[j];
        }
        LAYERBENCH_UNROLL
        for (int j = 0; j < Width; ++j)
            storePack<Element, Width>(destination.array, to + Index{j} * columnStride, turned[j]);
    }
};

/// The dense result is the source moved by `shifts`, and zero where that leaves it. So it pads, crops, or does both.
struct Padding
{
    Axes axes; ///< of the result
    int width = 1;
    PerAxis sourceSizes{};
    PerAxis shifts{};
    Strided source;
    Array result;

    Index count() const { return axes.count() / width; }

    template <typename Element, int Width>
    LAYERBENCH_HOST_DEVICE void run(Index thread) const
    {
        PerAxis coordinates = axes.coordinatesOf(thread * Width);
        bool isInside = true;
        LAYERBENCH_UNROLL
        for (int axis = 0; axis < int{maximumRank}; ++axis) {
            coordinates[axis] -= shifts[axis];
            if (axis < axes.rank && (coordinates[axis] < 0 || coordinates[axis] >= sourceSizes[axis]))
                isInside = false;
        }
        storePack<Element, Width>(result, thread * Width,
                                  isInside ? source.at<Element, Width>(coordinates) : Pack<Width>{});
    }
};

struct Lookup
{
    const std::int32_t* ids = nullptr;
    Index elements = 0; ///< of the rows that are looked up
    int columns = 1;
    Array table;
    Array rows;

    LAYERBENCH_HOST_DEVICE Index inTable(Index position) const
    {
        Digits digits(position);
        const int column = digits.take(columns);
        return Index{ids[digits.rest()]} * columns + column;
    }
};

struct GatherRows : Lookup
{
    int width = 1;

    Index count() const { return elements / width; }

    template <typename Element, int Width>
    LAYERBENCH_HOST_DEVICE void run(Index thread) const
    {
        storePack<Element, Width>(rows, thread * Width, loadPack<Element, Width>(table, inTable(thread * Width)));
    }
};

/// Adds the rows to a table in single precision. Ids repeat, so the additions are atomic.
struct ScatterRows : Lookup
{
    Index count() const { return elements; }

    template <typename Element, int Width>
    LAYERBENCH_HOST_DEVICE void run(Index thread) const
    {
        float* sum = static_cast<float*>(table.data) + inTable(thread);
#ifdef __CUDA_ARCH__
        atomicAdd(sum, load<Element>(rows, thread));
#else
        *sum += load<Element>(rows, thread);
#endif
    }
};

} // namespace layerbench::cuda
