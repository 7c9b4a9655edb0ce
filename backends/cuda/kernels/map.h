/// The kernel of all that goes element by element: a chain of functions, or its derivative by one of its operands.
#pragma once

#include "backends/cuda/kernels/arrays.h"
#include "backends/cuda/kernels/unary_functions.h"

namespace layerbench::cuda {

/// A function of x, which comes down the chain, and of an operand y.
struct Link
{
    enum class Kind {
        Unary,
        Affine,      ///< a x + b
        Rectifier,   ///< with the slope a, the threshold b and the ceiling c
        Elu,         ///< with alpha a
        InverseRoot, ///< of x + a; it has no derivative here
        Equal,       ///< 1 or 0
        ParametricRelu,
        Binary,
    };
    Kind kind = Kind::Unary;
    UnaryFunction unary = UnaryFunction::Identity;
    BinaryFunction binary = BinaryFunction::Add;
    bool isSwapped = false; ///< the operand is the function's first argument, and x its second
    float a = 0;
    float b = 0;
    float c = 0;
};

struct LinkPoint
{
    float value = 0;
    float byFirst = 0;
    float bySecond = 0;
};

LAYERBENCH_HOST_DEVICE LinkPoint binaryPoint(BinaryFunction function, float x, float y)
{
    switch (function) {
    case BinaryFunction::Add:
        return {x + y, 1, 1};
    case BinaryFunction::Subtract:
        return {x - y, 1, -1};
    case BinaryFunction::Multiply:
        return {x * y, y, x};
    case BinaryFunction::Divide:
        return {x / y, 1 / y, -(x / y) / y};
    case BinaryFunction::Maximum:
        return x >= y ? LinkPoint{x, 1, 0} : LinkPoint{y, 0, 1};
    case BinaryFunction::Minimum:
        return x <= y ? LinkPoint{x, 1, 0} : LinkPoint{y, 0, 1};
    }
    return {};
}

/// Calls `visit` with one of an enumeration's first `Count` values as a constant, so that a switch on it folds away.
template <int Count, typename Enum, typename Visit>
LAYERBENCH_HOST_DEVICE void asConstant(Enum value, Visit visit)
{
    if constexpr (Count > 0) {
        if (static_cast<int>(value) == Count - 1)
            visit(std::integral_constant<Enum, static_cast<Enum>(Count - 1)>());
        else
            asConstant<Count - 1>(value, visit);
    }
}

inline constexpr int unaryFunctionCount = unaryFunctionNames.names.size();
inline constexpr int binaryFunctionCount = binaryFunctionNames.names.size();

/// Calls `visit` with the link as a function of x and y, so that a pack branches once and not for each element.
/// Derivatives that nobody reads cost nothing.
template <typename Visit>
LAYERBENCH_HOST_DEVICE void visitFunctionOf(const Link& link, Visit visit)
{
    switch (link.kind) {
    case Link::Kind::Unary:
        return asConstant<unaryFunctionCount>(link.unary, [&](auto function) {
            using Function = decltype(function);
            visit([](float x, float) {
                return LinkPoint{unaryValue(Function::value, x), unaryDerivative(Function::value, x)};
            });
        });
    case Link::Kind::Affine:
        return visit([&](float x, float) { return LinkPoint{link.a * x + link.b, link.a}; });
    case Link::Kind::Rectifier:
        return visit([&](float x, float) {
            if (x > link.b)
                return x < link.c ? LinkPoint{x, 1} : LinkPoint{link.c, 0};
            return LinkPoint{link.a * (x - link.b), link.a};
        });
    case Link::Kind::Elu:
        return visit(
            [&](float x, float) { return x > 0 ? LinkPoint{x, 1} : LinkPoint{link.a * expm1f(x), link.a * expf(x)}; });
    case Link::Kind::InverseRoot:
        return visit([&](float x, float) { return LinkPoint{1 / sqrtf(x + link.a)}; });
    case Link::Kind::Equal:
        return visit([](float x, float y) { return LinkPoint{x == y ? 1.0F : 0.0F}; });
    case Link::Kind::ParametricRelu:
        return visit([](float x, float y) { return x > 0 ? LinkPoint{x, 1, 0} : LinkPoint{y * x, y, x}; });
    case Link::Kind::Binary:
        return asConstant<binaryFunctionCount>(link.binary, [&](auto function) {
            using Function = decltype(function);
            visit([](float x, float y) { return binaryPoint(Function::value, x, y); });
        });
    }
}

inline constexpr int longestChain = 9;
/// Enough for dense tensors, and for operands that are broadcast along rows or within each example.
inline constexpr int flatRank = 3;

struct Chain
{
    Axes axes;
    int width = 1;
    Strided source;
    int length = 0;
    std::array<Link, longestChain> links;
    std::array<Strided, longestChain> operands;
    Strided result;

    Index count() const { return axes.count() / width; }
    /// Whether it can run as a Flat kernel, for elements of this size.
    bool isFlat(int elementBytes) const { return axes.rank <= flatRank && width * elementBytes == widestAccessBytes; }

    /// With `Differentiates`, gives the derivative by the operand of link `wanted`, or by the source for -1.
    template <typename Element, int Width, bool Differentiates>
    LAYERBENCH_HOST_DEVICE Pack<Width> evaluate(const PerAxis& coordinates, int wanted) const
    {
        Pack<Width> values = source.at<Element, Width>(coordinates);
        Pack<Width> slopes = packOf<Width>(1);
        for (int number = 0; number < length; ++number) {
            const Link& link = links[number];
            const Pack<Width> others =
                operands[number].array ? operands[number].at<Element, Width>(coordinates) : Pack<Width>{};
            const bool isSwapped = link.isSwapped;
            const bool starts = number == wanted;
            const Pack<Width> firsts = packFrom<Width>([&](int i) { return isSwapped ? others[i] : values[i]; });
            const Pack<Width> seconds = packFrom<Width>([&](int i) { return isSwapped ? values[i] : others[i]; });
            visitFunctionOf(link, [&](auto pointAt) {
                LAYERBENCH_UNROLL
                for (int i = 0; i < Width; ++i) {
                    const LinkPoint point = pointAt(firsts[i], seconds[i]);
                    values[i] = point.value;
                    slopes[i] = (starts ? 1 : slopes[i]) * (starts == isSwapped ? point.byFirst : point.bySecond);
                }
            });
        }
        return Differentiates ? slopes : values;
    }
};

struct Map : Chain
{
    template <typename Element, int Width, int HighestRank = int{maximumRank}>
    LAYERBENCH_HOST_DEVICE void run(Index thread) const
    {
        const PerAxis coordinates = axes.coordinatesOf<HighestRank>(thread * Width);
        storePack<Element, Width>(result.array, offsetOf(coordinates, result.strides),
                                  evaluate<Element, Width, false>(coordinates, -1));
    }
};

struct MapGradient : Chain
{
    int wanted = -1;
    Strided upstream;

    template <typename Element, int Width, int HighestRank = int{maximumRank}>
    LAYERBENCH_HOST_DEVICE void run(Index thread) const
    {
        const PerAxis coordinates = axes.coordinatesOf<HighestRank>(thread * Width);
        Pack<Width> gradients = upstream.at<Element, Width>(coordinates);
        const Pack<Width> slopes = evaluate<Element, Width, true>(coordinates, wanted);
        LAYERBENCH_UNROLL
        for (int i = 0; i < Width; ++i)
            gradients[i] *= slopes[i];
        storePack<Element, Width>(result.array, offsetOf(coordinates, result.strides), gradients);
    }
};

/// A Map or a MapGradient with few axes, in the widest packs.
template <typename General>
struct Flat : General
{
    template <typename Element, int Width>
    LAYERBENCH_HOST_DEVICE void run(Index thread) const
    {
        General::template run<Element, Width, flatRank>(thread);
    }
};

} // namespace layerbench::cuda
