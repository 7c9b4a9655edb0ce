/// Brings shapes that broadcast down to the fewest axes: oneDNN's fast kernels know only a few patterns.
#pragma once

#include "core/graph/shape.h"

namespace layerbench::onednn {

/// Drops the axes of size 1, and merges neighbours along which each operand does the same. Gives the shapes, and last
/// the one that they broadcast to, all of one rank, which is at least 1.
std::vector<Shape> mergeAxes(std::vector<Shape> shapes);

struct BroadcastShapes
{
    Shape left;
    Shape right;
    Shape output;
};
BroadcastShapes mergeAxes(const Shape& left, const Shape& right);

} // namespace layerbench::onednn
