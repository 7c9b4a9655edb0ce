/// The ONNX nodes for each of our ops. Each function gives the op's output.
#pragma once

#include "core/onnx/writing/translation.h"

namespace layerbench::writing {

inline constexpr Index oldestOpset = 18;
inline constexpr Index geluOpset = 20;
inline constexpr Index transformerOpset = 23; ///< has Attention and RMSNormalization

// In elementwise.cpp.
Name addFunction(Translation& model, UnaryFunction function, const Name& x);
/// x * factor + offset, without the parts that change nothing.
Name addAffine(Translation& model, const Name& x, double factor, double offset);
Value write(Translation& model, const ops::Unary& op, const Step& step);
Value write(Translation& model, const ops::Affine& op, const Step& step);
Value write(Translation& model, const ops::Rectifier& op, const Step& step);
Value write(Translation& model, const ops::Elu& op, const Step& step);
Value write(Translation& model, const ops::ParametricRelu& op, const Step& step);
Value write(Translation& model, const ops::Binary& op, const Step& step);
Value write(Translation& model, const ops::MaskRows& op, const Step& step);

// In windows.cpp.
Attributes windowAttributes(const Window& window);
/// Turns our [window..., rows, columns] into ONNX's [columns, rows, window...].
Name addKernel(Translation& model, const Value& kernel, const Window& window, Index rows, Index columns);
Value write(Translation& model, const ops::Convolution& op, const Step& step);
Value write(Translation& model, const ops::TransposedConvolution& op, const Step& step);
Value write(Translation& model, const ops::MaxPool& op, const Step& step);
Value write(Translation& model, const ops::AveragePool& op, const Step& step);
Value write(Translation& model, const ops::Upsample& op, const Step& step);

// In products.cpp.
Value write(Translation& model, const ops::Linear& op, const Step& step);
Value write(Translation& model, const ops::MatMul& op, const Step& step);
Value write(Translation& model, const ops::Attention& op, const Step& step);

// In language.cpp.
Value write(Translation& model, const ops::QuantizedLinear& op, const Step& step);
Value write(Translation& model, const ops::CachedAttention& op, const Step& step);
/// One node, if this sum is the end of a rotary embedding and the opset has that.
std::optional<Value> writeRotation(Translation& model, const ops::Binary& op, const Step& step);

// In normalization.cpp.
Value write(Translation& model, const ops::BatchNorm& op, const Step& step);
Value write(Translation& model, const ops::AxisNorm& op, const Step& step);
Value write(Translation& model, const ops::GroupNorm& op, const Step& step);
Value write(Translation& model, const ops::Softmax& op, const Step& step);
Value write(Translation& model, const ops::Reduce& op, const Step& step);

// In recurrent.cpp.
Value write(Translation& model, const ops::Recurrent& op, const Step& step);
/// One bidirectional node, if the operands that are joined are the two directions of a layer.
std::optional<Value> writeBothDirections(Translation& model, const ops::Concatenate& op, const Step& step);

// In unrolled.cpp.
Value writeUnrolled(Translation& model, const ops::Recurrent& op, const Step& step);
Value write(Translation& model, const ops::ConvolutionalLstm& op, const Step& step);

// In random.cpp.
Value write(Translation& model, const ops::Noise& op, const Step& step);
Value write(Translation& model, const ops::Uniform& op, const Step& step);
Value write(Translation& model, const ops::RandomRotation& op, const Step& step);

// In movement.cpp.
/// The margins are by our axes.
Name addPad(Translation& model, const Value& x, const ops::Pad& margins, double number);
Value write(Translation& model, const ops::Gather& op, const Step& step);
Value write(Translation& model, const ops::Reshape& op, const Step& step);
Value write(Translation& model, const ops::Transpose& op, const Step& step);
Value write(Translation& model, const ops::Pad& op, const Step& step);
Value write(Translation& model, const ops::Concatenate& op, const Step& step);
Value write(Translation& model, const ops::Transfer& op, const Step& step);

} // namespace layerbench::writing
