#include "backends/eigen/arrays/matrix.h"

#include "backends/eigen/arrays/chunks.h"

namespace layerbench::eigen {
namespace {

/// Turns as many whole squares of packets as fit, and leaves the edges to smaller ones. Eigen's own assignment from
/// a transpose moves one element at a time.
template <int Width>
[[gnu::flatten]] void turn(const Matrix& target, const Matrix& source)
{
    using namespace Eigen::internal;
    using Packet = std::conditional_t<Width == 1, float, typename find_best_packet<float, Width>::type>;
    constexpr int side = unpacket_traits<Packet>::size;
    const Index rows = source.rows / side * side;
    const Index columns = source.columns / side * side;
    const Index sourceStride = source.stride;
    const Index targetStride = target.stride;
    for (Index column = 0; column < columns; column += side) {
        const float* from = source.data + column;
        float* to = target.data + column * targetStride;
        for (Index row = 0; row < rows; row += side) {
            PacketBlock<Packet, side> square;
            for (int i = 0; i < side; ++i)
                square.packet[i] = ploadu<Packet>(from + (row + i) * sourceStride);
            ptranspose(square);
            for (int i = 0; i < side; ++i)
                pstoreu(to + i * targetStride + row, square.packet[i]);
        }
    }
    if constexpr (side > 1) {
        constexpr int smaller = side > 4 ? 4 : 1;
        const Range right{columns, source.columns - columns};
        const Range below{rows, source.rows - rows};
        if (right.count > 0)
            turn<smaller>(target.rowsIn(right), source.columnsIn(right));
        if (below.count > 0)
            turn<smaller>(target.rowsIn({0, columns}).columnsIn(below), source.columnsIn({0, columns}).rowsIn(below));
    }
}

/// Calls `onChunk(target, source)` down the columns of a narrow matrix, so that the choice of chunks is made only once.
/// Otherwise calls `onRow(target, source, count)`.
template <typename OnChunk, typename OnRow>
[[gnu::flatten]] void walk(Matrix target, const float* source, Index sourceStride, const OnChunk& onChunk,
                           const OnRow& onRow)
{
    constexpr Index widestNarrow = 32;
    constexpr Index rowsInCache = 64;
    if (target.columns > widestNarrow) {
        for (Index row = 0; row < target.rows; ++row)
            onRow(target.data + row * target.stride, source + row * sourceStride, target.columns);
        return;
    }
    forEachBlock({0, target.rows}, rowsInCache, [&](Range rows) {
        forEachChunk<2>(target.columns, [&]<int Width>(std::integral_constant<int, Width>, Index column) {
            for (Index row = rows.first; row < rows.end(); ++row) {
                onChunk(chunkAt<Width>(target.data + row * target.stride + column),
                        chunkAt<Width>(source + row * sourceStride + column));
            }
        });
    });
}

void copyRows(const Matrix& target, const float* source, Index sourceStride)
{
    walk(
        target, source, sourceStride, [](auto to, const auto& from) { to = from; },
        [](float* to, const float* from, Index count) { copyRun(to, from, count); });
}

} // namespace

void copyMatrix(const Matrix& target, const Matrix& source)
{
    const Matrix to = target.isTransposed ? target.transposed() : target;
    const Matrix from = source.isTransposed ? source.transposed() : source;
    if (target.isTransposed != source.isTransposed)
        turn<packetSize>(to, from);
    else
        copyRows(to, from.data, from.stride);
}

void addMatrix(const Matrix& target, const Matrix& source)
{
    walk(
        target, source.data, source.stride, [](auto to, const auto& from) { to += from; },
        [](float* to, const float* from, Index count) { addRun(to, from, count); });
}

void fillRows(const Matrix& target, const float* values)
{
    if (values) {
        copyRows(target, values, 0);
    } else if (target.stride == target.columns) {
        std::fill_n(target.data, target.rows * target.columns, 0.0F);
    } else {
        for (Index row = 0; row < target.rows; ++row)
            std::fill_n(target.row(row), target.columns, 0.0F);
    }
}

} // namespace layerbench::eigen
