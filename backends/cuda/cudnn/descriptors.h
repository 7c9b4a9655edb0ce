/// What all calls of cuDNN describe in the same way.
#pragma once

#include "backends/cuda/device/context.h"
#include "backends/cuda/program/view.h"

namespace layerbench::cuda {

/// cuDNN reads these factors from the host when it is called, in single precision for half types too.
inline constexpr float one = 1;
inline constexpr float zero = 0;

using TensorDescriptor = std::shared_ptr<cudnnTensorStruct>;

cudnnDataType_t cudnnTypeOf(DataType type);
cudnnMathType_t mathTypeOf(const Context& context);
std::vector<int> intsOf(const Shape& numbers);

TensorDescriptor emptyTensorDescriptor();
/// The view's axes are in cuDNN's order: batch, channels, and two or three of space.
TensorDescriptor describeTensor(const View& view);

/// cuDNN has no images with one spatial axis. These give them and their windows a height of 1.
Shape withHeight(Shape images);
Window withHeight(Window window);
/// A view [batch, space..., channels] in cuDNN's order of axes.
View channelsSecond(const View& images);

/// cuDNN pads both ends of an axis alike. Whether that gives just these results.
bool isEvenlyPadded(const WindowAxis& axis, Index size, Index results);

} // namespace layerbench::cuda
