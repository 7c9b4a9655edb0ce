#include "backends/eigen/matrix.h"

#include "backends/eigen/chunks.h"

namespace layerbench::eigen {
namespace {

/// Turns as many whole squares of packets as fit, and leaves the edges to smaller ones. Eigen's own assignment from
/// a transpose moves one element at a time.
template <int Width>
void turn(const Matrix& target, const Matrix& source)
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

} // namespace

[[gnu::flatten]] void copyMatrix(const Matrix& target, const Matrix& source)
{
    const Matrix to = target.isTransposed ? target.transposed() : target;
    const Matrix from = source.isTransposed ? source.transposed() : source;
    if (target.isTransposed != source.isTransposed) {
        turn<packetSize>(to, from);
        return;
    }
    for (Index row = 0; row < to.rows; ++row)
        copyRun(to.row(row), from.row(row), to.columns);
}

[[gnu::flatten]] void addMatrix(const Matrix& target, const Matrix& source)
{
    for (Index row = 0; row < target.rows; ++row)
        addRun(target.row(row), source.row(row), target.columns);
}

void fillRows(const Matrix& target, const float* values)
{
    if (values) {
        for (Index row = 0; row < target.rows; ++row)
            copyRun(target.row(row), values, target.columns);
    } else if (target.stride == target.columns) {
        std::fill_n(target.data, target.rows * target.columns, 0.0F);
    } else {
        for (Index row = 0; row < target.rows; ++row)
            std::fill_n(target.row(row), target.columns, 0.0F);
    }
}

} // namespace layerbench::eigen
