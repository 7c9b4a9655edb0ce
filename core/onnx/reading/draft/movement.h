/// Padding, cutting and joining views, in the order in which their elements lie.
#pragma once

#include "core/onnx/reading/draft/view.h"

namespace layerbench::onnx_reading {

/// Adds zeros at the ends of each axis, and takes elements away where the numbers are negative.
View padded(Draft& draft, const View& view, const Shape& before, const Shape& after);

View sliced(Draft& draft, const View& view, std::size_t axis, Index first, Index count);

/// These positions of an axis. Nothing where they are so scattered that it would take very many ops.
std::optional<View> picked(Draft& draft, const View& view, std::size_t axis, const Shape& positions);

View concatenated(Draft& draft, const std::vector<View>& parts, std::size_t axis);

} // namespace layerbench::onnx_reading
