/// Cuts a tensor into pieces for work along one axis: long rows, or strips that vectorise across that axis.
#pragma once

#include "backends/eigen/arrays/arrays.h"
#include "backends/eigen/arrays/buffers.h"
#include "core/graph/op_geometry.h"

namespace layerbench::eigen {

inline constexpr int widestStrip = 256;

/// One value per column of a strip, on the stack.
using StripRow = Eigen::Array<float, Eigen::Dynamic, 1, Eigen::ColMajor, widestStrip, 1>;

/// A matrix whose columns run along the axis: part of one [size, inner] slice, or short rows that are turned.
class Strip
{
public:
    /// How many tensors a strip may read and write.
    static constexpr Index mostTensors = 3;

    Strip(Matrix shape, Index first, Index firstColumn, float* room)
        : m_shape(shape), m_first(first), m_firstColumn(firstColumn), m_room(room)
    {
    }

    Matrix read(float* tensor)
    {
        if (!m_shape.isTransposed)
            return within(tensor);
        const Matrix turned = takeRoom();
        copyMatrix(turned, within(tensor));
        return turned;
    }

    /// Calls `work(matrix)` to fill the strip.
    template <typename Work>
    void write(float* tensor, const Work& work)
    {
        const Matrix target = m_shape.isTransposed ? takeRoom() : within(tensor);
        work(target);
        if (m_shape.isTransposed)
            copyMatrix(within(tensor), target);
    }

    /// The strip's part of a tensor of [outer, inner].
    Array perColumn(float* tensor) const { return {tensor + m_firstColumn, m_shape.columns}; }

private:
    Matrix within(float* tensor) const
    {
        Matrix matrix = m_shape;
        matrix.data = tensor + m_first;
        return matrix;
    }

    Matrix takeRoom()
    {
        return {m_room + m_taken++ * m_shape.rows * widestStrip, m_shape.rows, m_shape.columns, widestStrip};
    }

    Matrix m_shape;
    Index m_first;
    Index m_firstColumn;
    float* m_room;
    Index m_taken = 0;
};

class Strips
{
public:
    Strips(AxisSplit split, double costPerElement)
        : m_split(split),
          m_turnsRows(split.inner == 1 && split.size <= longestTurnedRow && split.outer >= split.size),
          m_columns(m_turnsRows ? split.outer : split.inner),
          m_perSlice(divideRoundingUp(m_columns, widestStrip)),
          m_pieces((m_turnsRows ? 1 : split.outer) * m_perSlice,
                   costPerElement * split.size * std::min<Index>(m_columns, widestStrip)),
          m_room(m_pieces, m_turnsRows ? Strip::mostTensors * split.size * widestStrip : 0)
    {
    }

    const Partition& pieces() const { return m_pieces; }

    /// Calls either `onRows(rows, share)` or `onStrip(strip, share)`, on the threads.
    template <typename OnRows, typename OnStrip>
    void run(const OnRows& onRows, const OnStrip& onStrip) const
    {
        if (m_split.inner == 1 && !m_turnsRows) {
            m_pieces.run(onRows);
            return;
        }
        m_pieces.forEach([&](Index number, Index share) {
            Strip strip = stripAt(number, m_room.of(share));
            onStrip(strip, share);
        });
    }

private:
    /// The sum of so short a row would cost more in set-up than in arithmetic.
    static constexpr Index longestTurnedRow = 16;

    Strip stripAt(Index number, float* room) const
    {
        const Index slice = number / m_perSlice;
        const Index column = number % m_perSlice * widestStrip;
        const Index width = std::min<Index>(widestStrip, m_columns - column);
        if (m_turnsRows)
            return {Matrix{nullptr, width, m_split.size}.transposed(), column * m_split.size, column, room};
        return {{nullptr, m_split.size, width, m_columns},
                slice * m_split.size * m_columns + column,
                slice * m_columns + column,
                room};
    }

    AxisSplit m_split;
    bool m_turnsRows;
    Index m_columns; ///< of all strips of a slice together
    Index m_perSlice;
    Partition m_pieces;
    Scratch m_room;
};

} // namespace layerbench::eigen
