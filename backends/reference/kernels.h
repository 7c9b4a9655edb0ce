/// Every op as plain loops in double precision, written to be read rather than to be fast.
#pragma once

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

    /// forward() marks the outputs whose gradient single precision could rightly take from the other side of a kink.
    std::vector<bool>* onKink = nullptr;

    std::span<const double> outputGradient;
    std::vector<std::span<double>> inputGradients;
};

void forward(const ops::Convolution& op, const OpData& data);
void backward(const ops::Convolution& op, const OpData& data);
void forward(const ops::MaxPool& op, const OpData& data);
void backward(const ops::MaxPool& op, const OpData& data);

void forward(const ops::Linear& op, const OpData& data);
void backward(const ops::Linear& op, const OpData& data);
void forward(const ops::MatMul& op, const OpData& data);
void backward(const ops::MatMul& op, const OpData& data);

void forward(const ops::BatchNorm& op, const OpData& data);
void backward(const ops::BatchNorm& op, const OpData& data);
void forward(const ops::AxisNorm& op, const OpData& data);
void backward(const ops::AxisNorm& op, const OpData& data);
void forward(const ops::Softmax& op, const OpData& data);
void backward(const ops::Softmax& op, const OpData& data);

void forward(const ops::Unary& op, const OpData& data);
void backward(const ops::Unary& op, const OpData& data);
void forward(const ops::Binary& op, const OpData& data);
void backward(const ops::Binary& op, const OpData& data);

void forward(const ops::Recurrent& op, const OpData& data);
void backward(const ops::Recurrent& op, const OpData& data);
void forward(const ops::Attention& op, const OpData& data);
void backward(const ops::Attention& op, const OpData& data);
void forward(const ops::Gather& op, const OpData& data);
void backward(const ops::Gather& op, const OpData& data);

template <typename Other>
void forward(const Other& /*op*/, const OpData& /*data*/)
{
    throw InputError("The reference lacks this op.");
}
template <typename Other>
void backward(const Other& /*op*/, const OpData& /*data*/)
{
}

} // namespace layerbench::reference
