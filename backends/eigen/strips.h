/// Cuts a tensor into strips for work along an axis that is not the last, to vectorise across the axes after it.
#pragma once

#include "backends/eigen/arrays.h"
#include "core/graph/op_geometry.h"

namespace layerbench::eigen {

inline constexpr int widestStrip = 256;

/// One value per column of a strip, on the stack.
using StripRow = Eigen::Array<float, Eigen::Dynamic, 1, Eigen::ColMajor, widestStrip, 1>;

/// Some columns of one [size, inner] slice of an AxisSplit.
class Strip
{
public:
    static Index countIn(AxisSplit split) { return split.outer * perSlice(split); }
    static Index elementsIn(AxisSplit split) { return split.size * std::min<Index>(split.inner, widestStrip); }

    Strip(AxisSplit split, Index number)
        : m_stride(split.inner),
          m_slice(number / perSlice(split)),
          m_column(number % perSlice(split) * widestStrip),
          m_first(m_slice * split.size * split.inner + m_column)
    {
    }

    Index width() const { return std::min<Index>(widestStrip, m_stride - m_column); }
    Array row(float* tensor, Index number) const { return {tensor + m_first + number * m_stride, width()}; }
    /// The strip's part of a tensor of [outer, inner].
    Array perColumn(float* tensor) const { return {tensor + m_slice * m_stride + m_column, width()}; }

private:
    static Index perSlice(AxisSplit split) { return divideRoundingUp(split.inner, widestStrip); }

    Index m_stride;
    Index m_slice;
    Index m_column;
    Index m_first;
};

} // namespace layerbench::eigen
