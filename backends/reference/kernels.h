/// Every op as plain loops in double precision, written to be read rather than to be fast.
/// A random layer by itself has no right answer: core/check/draws.h judges it.
#pragma once

#include "core/graph/data_type.h"
#include "core/graph/op_geometry.h"

namespace layerbench::reference {

using Numbers = std::vector<double>;

/// The output and the gradients start at zero, and kernels add to them.
struct OpData
{
    std::vector<Shape> shapes;
    Shape outputShape;
    std::vector<std::span<const double>> inputs;
    std::span<double> output;
    bool training = false;
    DataType judgedType = DataType::F32;

    /// forward() marks the outputs whose gradient the judged type could rightly take from the other side of a kink.
    std::vector<bool>* onKink = nullptr;
    /// backward() takes the derivative from the other side of each kink that is nearer than this.
    double kinkReach = 0;
    /// Whether the kernel adds rounding errors to what it computes on the way to its results.
    bool rounds = false;
    /// Whether a quantised product adds the errors that rounding its activations to 8 bits would cause.
    bool roundsActivations = false;

    std::span<const double> outputGradient;
    std::vector<std::span<double>> inputGradients;
};

void forward(const ops::Convolution& op, const OpData& data);
void backward(const ops::Convolution& op, const OpData& data);
void forward(const ops::TransposedConvolution& op, const OpData& data);
void backward(const ops::TransposedConvolution& op, const OpData& data);
void forward(const ops::MaxPool& op, const OpData& data);
void backward(const ops::MaxPool& op, const OpData& data);
void forward(const ops::AveragePool& op, const OpData& data);
void backward(const ops::AveragePool& op, const OpData& data);

void forward(const ops::Linear& op, const OpData& data);
void backward(const ops::Linear& op, const OpData& data);
/// Its kernel comes dequantised.
void forward(const ops::QuantizedLinear& op, const OpData& data);
void forward(const ops::MatMul& op, const OpData& data);
void backward(const ops::MatMul& op, const OpData& data);

void forward(const ops::BatchNorm& op, const OpData& data);
void backward(const ops::BatchNorm& op, const OpData& data);
void forward(const ops::AxisNorm& op, const OpData& data);
void backward(const ops::AxisNorm& op, const OpData& data);
void forward(const ops::GroupNorm& op, const OpData& data);
void backward(const ops::GroupNorm& op, const OpData& data);
void forward(const ops::Softmax& op, const OpData& data);
void backward(const ops::Softmax& op, const OpData& data);
void forward(const ops::Reduce& op, const OpData& data);
void backward(const ops::Reduce& op, const OpData& data);

void forward(const ops::Unary& op, const OpData& data);
void backward(const ops::Unary& op, const OpData& data);
void forward(const ops::Affine& op, const OpData& data);
void backward(const ops::Affine& op, const OpData& data);
void forward(const ops::Rectifier& op, const OpData& data);
void backward(const ops::Rectifier& op, const OpData& data);
void forward(const ops::Elu& op, const OpData& data);
void backward(const ops::Elu& op, const OpData& data);
void forward(const ops::ParametricRelu& op, const OpData& data);
void backward(const ops::ParametricRelu& op, const OpData& data);
void forward(const ops::Binary& op, const OpData& data);
void backward(const ops::Binary& op, const OpData& data);
void forward(const ops::MaskRows& op, const OpData& data);
void backward(const ops::MaskRows& op, const OpData& data);
/// With the draws of a check. They throw unsupported() for an op that has no seed.
void forward(const ops::Noise& op, const OpData& data);
void backward(const ops::Noise& op, const OpData& data);

void forward(const ops::Recurrent& op, const OpData& data);
void backward(const ops::Recurrent& op, const OpData& data);
void forward(const ops::ConvolutionalLstm& op, const OpData& data);
void backward(const ops::ConvolutionalLstm& op, const OpData& data);
void forward(const ops::Attention& op, const OpData& data);
void backward(const ops::Attention& op, const OpData& data);
void forward(const ops::CachedAttention& op, const OpData& data);
void forward(const ops::Gather& op, const OpData& data);
void backward(const ops::Gather& op, const OpData& data);

void forward(const ops::Upsample& op, const OpData& data);
void backward(const ops::Upsample& op, const OpData& data);
void forward(const ops::Reshape& op, const OpData& data);
void backward(const ops::Reshape& op, const OpData& data);
void forward(const ops::Transpose& op, const OpData& data);
void backward(const ops::Transpose& op, const OpData& data);
void forward(const ops::Pad& op, const OpData& data);
void backward(const ops::Pad& op, const OpData& data);
void forward(const ops::Concatenate& op, const OpData& data);
void backward(const ops::Concatenate& op, const OpData& data);
void forward(const ops::Transfer& op, const OpData& data);
void backward(const ops::Transfer& op, const OpData& data);

} // namespace layerbench::reference
