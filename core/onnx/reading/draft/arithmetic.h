/// Arithmetic on views. Each function adds ops that take the operands as they lie, where that is possible.
#pragma once

#include "core/onnx/reading/draft/view.h"

namespace layerbench::onnx_reading {

/// An op on single elements.
View mapped(Draft& draft, const Op& op, const View& view);
View mapped(Draft& draft, UnaryFunction function, const View& view);

View scalarView(Draft& draft, double number);
/// Where the view is of a weight whose slices along the axis are all alike: the same, with one of them stored.
View withoutRepeats(Draft& draft, const View& view, std::size_t axis);
/// Along each axis.
View withoutRepeats(Draft& draft, View view);

/// An op whose two operands broadcast.
View combined(Draft& draft, const Op& op, const View& left, const View& right);
View combined(Draft& draft, BinaryFunction function, const View& left, const View& right);

/// The axes stay, with size 1.
View reduced(Draft& draft, Reduction reduction, const View& view, const Axes& axes);

/// An op that keeps the shape and takes these axes together, such as softmax. It is told where they lie.
View alongAxes(Draft& draft, const View& view, const Axes& axes, const std::function<Op(ops::AxisRange)>& opFor);

/// The matrix product of views with two or more axes.
View multiplied(Draft& draft, const View& left, const View& right);

} // namespace layerbench::onnx_reading
