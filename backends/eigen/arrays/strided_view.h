/// Some elements of a tensor in the order of a dense shape: a broadcast, a slice, or axes in another order.
#pragma once

#include "backends/eigen/arrays/threads.h"

namespace layerbench::eigen {

/// Moves whole runs, where the Tensor module's broadcast(), pad() and shuffle() divide to locate each packet and are
/// compiled once per rank. `dense` always points to the first of the given elements.
class StridedView
{
public:
    StridedView(const Shape& shape, const Shape& strides, Index offset = 0);

    Index size() const { return m_size; }
    /// Where an element lies in the tensor.
    Index positionOf(Index element) const;

    /// The elements in the tensor itself if they are adjacent there, and otherwise a copy in `room`.
    float* read(float* room, float* tensor, Range elements) const;
    void copyOut(float* dense, const float* tensor, Range elements) const;
    /// Not for a broadcast.
    void copyIn(float* tensor, const float* dense, Range elements) const;
    void addIn(float* tensor, float* dense, Range elements) const;

private:
    struct Axis
    {
        Index size = 1;
        Index stride = 1;
    };

    /// Calls `work(done, position, count)` for runs along the innermost axis, after `done` of the elements.
    template <typename Work>
    void forEachRun(Range elements, const Work& work) const;

    std::vector<Axis> m_axes; ///< two or more, innermost first; that one has a stride of 0 or 1
    Index m_offset;
    Index m_size;
};

/// The strides of a dense tensor, but zero along axes of size 1.
Shape denseStrides(const Shape& shape);

} // namespace layerbench::eigen
