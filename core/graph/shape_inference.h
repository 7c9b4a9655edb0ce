/// The shape that an op gives.
#pragma once

#include "core/graph/ops.h"

namespace layerbench {

/// Throws InputError when the case's inputs do not fit the op or each other. Weights are taken to fit.
Shape inferShape(const Op& op, const std::vector<Shape>& inputs);

/// Pads as Keras's `padding=same` does: ceil(size / stride) outputs, and the odd element after the input.
WindowAxis withSamePadding(WindowAxis axis, Index inputSize);

} // namespace layerbench
