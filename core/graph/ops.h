/// The operations that layers lower to, at the grain that libraries offer. Tensors are dense and channels-last.
#pragma once

#include "core/graph/shape.h"
#include "core/text/names.h"

#include <variant>

namespace layerbench {

/// The meaning is that of the Keras 3 activation or op of the same name.
enum class UnaryFunction {
    Identity,
    Relu,
    Relu6,
    LeakyRelu, ///< slope 0.2
    Elu,
    Selu,
    Gelu,     ///< exact, from erf
    GeluTanh, ///< the tanh approximation
    Sigmoid,
    HardSigmoid, ///< clip(x / 6 + 1 / 2, 0, 1)
    Silu,
    HardSilu,
    Softplus,
    Mish,
    Tanh,
    Exp,
    Log,
    Sqrt,
    Square,
    Abs,
};
inline constexpr auto unaryFunctionNames = enumNames<UnaryFunction>(
    "linear", "relu", "relu6", "leaky_relu", "elu", "selu", "gelu", "gelu_tanh", "sigmoid", "hard_sigmoid", "silu",
    "hard_silu", "softplus", "mish", "tanh", "exp", "log", "sqrt", "square", "abs");

inline constexpr double leakyReluSlope = 0.2;
inline constexpr double seluAlpha = 1.6732632423543772;
inline constexpr double seluScale = 1.0507009873554805;

enum class BinaryFunction { Add, Subtract, Multiply, Divide, Maximum, Minimum };
inline constexpr auto binaryFunctionNames =
    enumNames<BinaryFunction>("add", "subtract", "multiply", "divide", "maximum", "minimum");

/// How a window slides along one spatial axis.
struct WindowAxis
{
    Index size = 1;
    Index stride = 1;
    Index dilation = 1; ///< 1 for adjacent taps
    Index padBefore = 0;
    Index padAfter = 0;

    Index extent() const { return (size - 1) * dilation + 1; }
};
using Window = std::vector<WindowAxis>;

namespace ops {

/// x [batch, space..., channels], kernel [window..., channels / groups, filters], optional bias [filters].
/// The kernel is stored in that order whatever shape it is declared with, so Keras's depthwise kernel fits as it is.
struct Convolution
{
    static constexpr std::string_view name = "convolution";
    Window window;
    Index filters = 1;
    Index groups = 1;
};

/// x [rows..., in...], kernel [in..., out...], optional bias [out...]: one matrix product.
struct Linear
{
    static constexpr std::string_view name = "linear";
    std::size_t contractedAxes = 1; ///< how many axes `in` has
};

/// left [batch..., m, k] times right [batch..., k, n]. The batch axes broadcast.
struct MatMul
{
    static constexpr std::string_view name = "matmul";
};

/// x [batch, space..., channels]. Padding never wins the maximum.
struct MaxPool
{
    static constexpr std::string_view name = "max pool";
    Window window;
};

/// x, gamma if `scale`, beta if `center`, moving mean, moving variance; all but x have the size of `axis`.
/// Training uses the batch's own mean and biased variance, and leaves the moving ones alone.
struct BatchNorm
{
    static constexpr std::string_view name = "batch norm";
    std::size_t axis = 0;
    double epsilon = 0;
    bool scale = true;
    bool center = true;
};

/// Neighbouring axes, taken together.
struct AxisRange
{
    std::size_t first = 0;
    std::size_t count = 1;
};

/// x, gamma if `scale`, beta if `center`; gamma and beta have the sizes of `axes`.
struct AxisNorm
{
    static constexpr std::string_view name = "axis norm";
    AxisRange axes;
    double epsilon = 0;
    bool scale = true;
    bool center = true;
};

struct Softmax
{
    static constexpr std::string_view name = "softmax";
    AxisRange axes;
};

struct Unary
{
    static constexpr std::string_view name = "unary";
    UnaryFunction function = UnaryFunction::Relu;
};

/// left, right. Both broadcast.
struct Binary
{
    static constexpr std::string_view name = "binary";
    BinaryFunction function = BinaryFunction::Add;
};

/// An LSTM from a zero state: x [batch, steps, features], kernel [features, 4 units], recurrent kernel
/// [units, 4 units], optional bias [4 units]. Gates are ordered input, forget, candidate, output.
/// Gives [batch, units], or [batch, steps, units] in the order of processing.
struct Recurrent
{
    static constexpr std::string_view name = "recurrent";
    UnaryFunction activation = UnaryFunction::Tanh;
    UnaryFunction gateActivation = UnaryFunction::Sigmoid;
    bool returnSequences = false;
    bool reverse = false; ///< reads the last step first
};

/// softmax(query key' / sqrt(keySize)) value, per head: query [batch, queries, heads, keySize],
/// key [batch, keys, heads, keySize], value [batch, keys, heads, valueSize]. Gives [batch, queries, heads, valueSize].
struct Attention
{
    static constexpr std::string_view name = "attention";
    bool causal = false; ///< query i sees the keys 0 to i
};

/// ids [...], table [rows, columns]. Gives [..., columns]. The table's gradient is dense.
struct Gather
{
    static constexpr std::string_view name = "gather";
};

} // namespace ops

using Op = std::variant<ops::Convolution, ops::Linear, ops::MatMul, ops::MaxPool, ops::BatchNorm, ops::AxisNorm,
                        ops::Softmax, ops::Unary, ops::Binary, ops::Recurrent, ops::Attention, ops::Gather>;

} // namespace layerbench
