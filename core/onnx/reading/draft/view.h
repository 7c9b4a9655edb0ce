/// How a file's tensor lies in one of ours. Transposing, reshaping and broadcasting only change the view, and elements
/// are moved when an op needs them in another order. That is how images stay channels-last from op to op.
#pragma once

#include "core/onnx/reading/draft/draft.h"

namespace layerbench::onnx_reading {

/// More than one position, evenly spaced. The stride is zero where one element is repeated.
struct Run
{
    Index size = 2;
    Index stride = 0;
};

/// It shows every element of its tensor, so an op on single elements can work on the tensor as it lies.
struct View
{
    TensorId tensor = 0;
    /// The runs of each axis, outermost first: none for a size of 1, and several where a reshape has merged axes that
    /// lie apart.
    std::vector<std::vector<Run>> axes;

    std::size_t rank() const { return axes.size(); }
    Shape shape() const;
    std::vector<Run> runs() const;
    bool repeatsElements() const;
    /// Of a tensor whose elements are in the same order.
    View of(TensorId other) const { return {other, axes}; }
};

View denseView(TensorId tensor, const Shape& shape);
View denseView(const Draft& draft, TensorId tensor);
/// Of the tensor that this one is made of by reshapes and transposes.
View tracedView(const Draft& draft, TensorId tensor);

Axes firstAxes(std::size_t count);
Axes inverseOf(const Axes& axes);

/// Axis i is the view's axis `axes[i]`.
View transposed(const View& view, const Axes& axes);
View withAxisMoved(const View& view, std::size_t from, std::size_t to);
/// With its last two axes swapped.
View transposed(const View& view);

/// NumPy's broadcasting. Throws unsupported() where the view does not fit the shape.
View expanded(View view, const Shape& shape);
/// The axes that only repeat have size 1.
View unexpanded(View view);

/// Nothing where the new axes would cut a run unevenly.
std::optional<View> reshapedInPlace(const View& view, const Shape& shape);
View reshaped(Draft& draft, const View& view, const Shape& shape);

/// A row-major tensor of the view's shape, or of one element for a scalar.
TensorId dense(Draft& draft, const View& view);

/// The axes from the outermost in memory to the innermost. One that takes no room stays behind the axis before it.
Axes memoryOrderOf(const View& view);

/// A view's runs as axes of their own, in the order of memory, so that an op can take its tensor as it lies.
class Arrangement
{
public:
    /// So many of the last axes stay whole and last.
    explicit Arrangement(const View& view, std::size_t keptAxes = 0);

    /// Of any view with that shape.
    View applied(Draft& draft, const View& view) const;
    /// Of an op's result, in which sizes may have changed.
    View undone(Draft& draft, const View& view) const;
    /// For each of its axes, the view's axis that it is a part of.
    Axes owners() const;

private:
    Shape m_sizes; ///< in the order of the view's axes, as are the owners
    Axes m_owners;
    Axes m_order;
    std::size_t m_rank;
};

} // namespace layerbench::onnx_reading
