/// The operations that layers lower to, at the grain that libraries offer. Tensors are dense and channels-last.
#pragma once

#include "core/graph/quantization.h"
#include "core/text/names.h"

#include <limits>
#include <optional>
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
    Erf,
};
inline constexpr auto unaryFunctionNames = enumNames<UnaryFunction>(
    "linear", "relu", "relu6", "leaky_relu", "elu", "selu", "gelu", "gelu_tanh", "sigmoid", "hard_sigmoid", "silu",
    "hard_silu", "softplus", "mish", "tanh", "exp", "log", "sqrt", "square", "abs", "erf");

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

    constexpr Index extent() const { return (size - 1) * dilation + 1; }
};
using Window = std::vector<WindowAxis>;

enum class Reduction { Sum, Mean, Maximum, Minimum };
inline constexpr auto reductionNames = enumNames<Reduction>("sum", "mean", "max", "min");

namespace ops {

/// x [batch, space..., channels], kernel [window..., channels / groups, filters], optional bias [filters].
/// There are one to three spatial axes. The kernel is stored in that order whatever shape it is declared with, so
/// Keras's depthwise kernel fits as it is.
struct Convolution
{
    static constexpr std::string_view name = "convolution";
    Window window;
    Index filters = 1;
    Index groups = 1;
};

/// x [batch, space..., channels], kernel [window..., filters, channels], optional bias [filters].
/// Tap k of input i adds to output i * stride + k * dilation - padBefore, and an axis has
/// (size - 1) * stride + extent - padBefore - padAfter outputs. padAfter may be negative: the outputs that no tap
/// reaches are just the bias.
struct TransposedConvolution
{
    static constexpr std::string_view name = "transposed convolution";
    Window window;
    Index filters = 1;
};

/// x [rows..., in...], kernel [in..., out...], optional bias [out...]: one matrix product.
struct Linear
{
    static constexpr std::string_view name = "linear";
    std::size_t contractedAxes = 1; ///< how many axes `in` has
};

/// x [rows..., depth], kernel [depth, columns], optional bias [columns]. The kernel is a weight that no other op reads.
/// It is seeded and saved as numbers, and quantised before any call. The op has no backward pass.
struct QuantizedLinear
{
    static constexpr std::string_view name = "quantized linear";
    Quantization quantization;
};

/// left [batch..., m, k] times right [batch..., k, n]. The batch axes broadcast.
struct MatMul
{
    static constexpr std::string_view name = "matmul";
    bool transposesLeft = false;  ///< it is stored as [batch..., k, m]
    bool transposesRight = false; ///< it is stored as [batch..., n, k]
};

/// x [batch, space..., channels]. Padding never wins the maximum, and every placement has a tap on the input.
struct MaxPool
{
    static constexpr std::string_view name = "max pool";
    Window window;
};

/// x [batch, space..., channels]. Padding does not count towards the mean, and taps are adjacent.
struct AveragePool
{
    static constexpr std::string_view name = "average pool";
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
    /// It uses the moving statistics in training too. The executor makes its gradient of a backend's inference kernel.
    bool isFrozen = false;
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
    enum class Kind {
        Standard,       ///< (x - mean) / sqrt(variance + epsilon)
        RootMeanSquare, ///< x / sqrt(mean of the squares + epsilon); never with beta
        UnitLength,     ///< x / sqrt(sum of the squares + epsilon); never with gamma or beta
    };
    static constexpr std::string_view name = "axis norm";
    AxisRange axes;
    double epsilon = 0;
    bool scale = true;
    bool center = true;
    Kind kind = Kind::Standard;
};

/// x [batch, space..., channels], gamma [channels] if `scale`, beta [channels] if `center`. Within one example, each
/// group of neighbouring channels has one mean and one variance. There may be any number of spatial axes, or none.
struct GroupNorm
{
    static constexpr std::string_view name = "group norm";
    Index groups = 1;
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

/// x * factor + offset.
struct Affine
{
    static constexpr std::string_view name = "affine";
    double factor = 1;
    double offset = 0;
};

/// min(x, ceiling) above the threshold, and slope * (x - threshold) up to it. 0 <= threshold <= ceiling.
struct Rectifier
{
    static constexpr std::string_view name = "rectifier";
    double slope = 0;
    double threshold = 0;
    double ceiling = std::numeric_limits<double>::infinity();
};

/// x above zero, and alpha * (exp(x) - 1) up to it.
struct Elu
{
    static constexpr std::string_view name = "elu";
    double alpha = 1;
};

/// x, slopes: x above zero, and slope * x up to it. The slopes broadcast to x.
struct ParametricRelu
{
    static constexpr std::string_view name = "parametric relu";
};

/// left, right. Both broadcast.
struct Binary
{
    static constexpr std::string_view name = "binary";
    BinaryFunction function = BinaryFunction::Add;
};

/// Gives x's shape with `axes` of size 1.
struct Reduce
{
    static constexpr std::string_view name = "reduce";
    Reduction reduction = Reduction::Sum;
    AxisRange axes;
};

/// Sets to zero each row of x's last axis in which every element equals `value` in x's data type.
struct MaskRows
{
    static constexpr std::string_view name = "mask rows";
    double value = 0;
};

/// How a recurrent op goes through its steps, from a zero state.
struct Recurrence
{
    UnaryFunction activation = UnaryFunction::Tanh;
    UnaryFunction gateActivation = UnaryFunction::Sigmoid;
    bool returnSequences = false; ///< otherwise the output has no axis of steps, and is the last one computed
    bool reverse = false;         ///< reads the last step first
    bool keepsOrder = false;      ///< each output lies where its input step does, and not in the order of processing
};

/// x [batch, steps, features], kernel [features, gates * units], recurrent kernel [units, gates * units], optional
/// bias [gates * units]. Gives [batch, units] or [batch, steps, units]. Below, h is the state, X is x times the
/// kernel's part for a gate plus its bias, and R is the recurrent kernel's part.
struct Recurrent : Recurrence
{
    enum class Cell {
        Lstm,   ///< the gates are input, forget, candidate, output
        Simple, ///< h = activation(X + h R)
        /// The gates are update z, reset r and candidate: h = z h + (1 - z) activation(X + r (h R + b)).
        /// The bias is [2, 3 units], and its second row is added to the three products with R.
        Gru,
        GruResetFirst, ///< likewise, with activation(X + (r h) R) and an ordinary bias
    };
    static constexpr std::string_view name = "recurrent";
    Cell cell = Cell::Lstm;
};

/// An LSTM whose state is an image: sums [batch, steps, space..., 4 filters], which are the gates' terms from the
/// input, bias included; recurrent kernel [window..., filters, 4 filters].
/// Gives [batch, space..., filters] or [batch, steps, space..., filters].
struct ConvolutionalLstm : Recurrence
{
    static constexpr std::string_view name = "convolutional LSTM";
    Window window; ///< of the convolution of the state: adjacent taps, stride 1, and padding that keeps the size
};

/// softmax(scale * query key') value, per head: query [batch, queries, heads, keySize],
/// key [batch, keys, keyHeads, keySize], value [batch, keys, keyHeads, valueSize].
/// Head h uses key head h / (heads / keyHeads). Gives [batch, queries, heads, valueSize].
struct Attention
{
    static constexpr std::string_view name = "attention";
    bool causal = false; ///< query i sees the keys 0 to i
    double scale = 1;
};

/// Causal attention of new tokens, after `context` earlier ones: query [batch, tokens, heads, size], key and value
/// [batch, tokens, keyHeads, size], and unless the context is empty, the weights cached keys and cached values
/// [batch, keyHeads, context, size]. A backend keeps the cache in its own layout, and each call writes the new keys and
/// values behind the context. Query i sees the positions 0 to context + i. The op has no backward pass.
struct CachedAttention
{
    static constexpr std::string_view name = "cached attention";
    double scale = 1;
};

/// ids [...], table [rows, columns]. Gives [..., columns]. The table's gradient is dense.
struct Gather
{
    static constexpr std::string_view name = "gather";
};

/// x [batch, space..., channels], enlarged by a whole factor along each of its one to three spatial axes.
struct Upsample
{
    static constexpr std::string_view name = "upsample";
    Shape factors;
    /// Output i lies at (i + 1/2) / factor - 1/2 of the input, kept within its ends. Otherwise elements are repeated.
    bool interpolates = false;
};

/// x [batch, height, width, channels]. Each call turns each image about its centre by a new angle, which is uniform
/// between the bounds, and interpolates linearly. core/graph/rotation.h has the geometry. It has no backward pass.
struct RandomRotation
{
    /// What lies beyond an edge: d c b a | a b c d, then k k k k | a b c d, a b c d | a b c d, and a a a a | a b c d.
    enum class Fill { Reflect, Constant, Wrap, Nearest };
    static constexpr std::string_view name = "random rotation";
    double lowestAngle = 0; ///< in radians
    double highestAngle = 0;
    Fill fill = Fill::Reflect;
    double fillValue = 0;
};

/// Each call makes new independent draws of `drawShape`, which has x's rank and broadcasts to it.
/// The backward pass uses the draws of the forward pass.
struct Noise
{
    enum class Kind {
        Dropout,          ///< (x * factor + offset) where the draw keeps x, and `dropped` with the probability `rate`
        GaussianFactor,   ///< x * (1 + deviation * a standard normal draw)
        GaussianAddition, ///< x + deviation * a standard normal draw
    };
    static constexpr std::string_view name = "noise";
    Kind kind = Kind::Dropout;
    Shape drawShape; ///< for the Gaussian kinds, x's own shape
    double rate = 0;
    double factor = 1;
    double offset = 0;
    double dropped = 0;
    double deviation = 0;
    /// Of the draws that a check gives it, inside a model or a larger layer. A random layer by itself has none.
    std::optional<std::uint64_t> seed;
    /// For the reference: the examples of the whole batch that x holds, where it holds only some.
    std::vector<Index> examples;
};

/// No inputs. Each call draws anew, uniformly from 0 to 1.
struct Uniform
{
    static constexpr std::string_view name = "uniform";
    Shape shape;
};

/// The same elements in the same order. The executor makes it a view, so no backend has a kernel for it.
struct Reshape
{
    static constexpr std::string_view name = "reshape";
    Shape shape;
};

/// Axis i of the output is axis `axes[i]` of x.
struct Transpose
{
    static constexpr std::string_view name = "transpose";
    std::vector<std::size_t> axes;
};

/// Adds so many zeros at the ends of each axis, or, where the numbers are negative, takes so many elements away.
/// One op does not do both.
struct Pad
{
    static constexpr std::string_view name = "pad";
    Shape before;
    Shape after;
};

/// Any number of inputs, whose other sizes are equal.
struct Concatenate
{
    static constexpr std::string_view name = "concatenate";
    std::size_t axis = 0;
};

/// Copies x between the device and the host's memory, and its gradient the other way. On a CPU it is a plain copy.
struct Transfer
{
    static constexpr std::string_view name = "transfer";
    bool toHost = false;
};

} // namespace ops

using Op = std::variant<ops::Convolution, ops::TransposedConvolution, ops::Linear, ops::MatMul, ops::MaxPool,
                        ops::AveragePool, ops::BatchNorm, ops::AxisNorm, ops::GroupNorm, ops::Softmax, ops::Unary,
                        ops::Affine, ops::Rectifier, ops::Elu, ops::ParametricRelu, ops::Binary, ops::Reduce,
                        ops::MaskRows, ops::Recurrent, ops::ConvolutionalLstm, ops::Attention, ops::Gather,
                        ops::Upsample, ops::RandomRotation, ops::Noise, ops::Uniform, ops::Reshape, ops::Transpose,
                        ops::Pad, ops::Concatenate, ops::Transfer, ops::QuantizedLinear, ops::CachedAttention>;

} // namespace layerbench
