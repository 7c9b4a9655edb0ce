/// Brings shapes that broadcast down to the fewest axes: oneDNN's fast kernels know only a few patterns.
#pragma once

#include "core/graph/shape.h"

namespace layerbench::onednn {

/// Of one rank, which is at least 1.
struct BroadcastShapes
{
    Shape left;
    Shape right;
    Shape output;
};

/// Drops the axes of size 1, and merges neighbours along which each operand does the same.
BroadcastShapes mergeAxes(Shape left, Shape right);

} // namespace layerbench::onednn
