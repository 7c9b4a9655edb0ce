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

/// Derivatives that nobody reads cost nothing.
LAYERBENCH_HOST_DEVICE LinkPoint linkPoint(const Link& link, float x, float y)
{
    switch (link.kind) {
    case Link::Kind::Unary:
        return {unaryValue(link.unary, x), unaryDerivative(link.unary, x)};
    case Link::Kind::Affine:
        return {link.a * x + link.b, link.a};
    case Link::Kind::Rectifier:
        if (x > link.b)
            return x < link.c ? LinkPoint{x, 1} : LinkPoint{link.c, 0};
        return {link.a * (x - link.b), link.a};
    case Link::Kind::Elu:
        return x > 0 ? LinkPoint{x, 1} : LinkPoint{link.a * expm1f(x), link.a * expf(x)};
    case Link::Kind::InverseRoot:
        return {1 / sqrtf(x + link.a)};
    case Link::Kind::Equal:
        return {x == y ? 1.0F : 0.0F};
    case Link::Kind::ParametricRelu:
        return x > 0 ? LinkPoint{x, 1, 0} : LinkPoint{y * x, y, x};
    case Link::Kind::Binary:
        return binaryPoint(link.binary, x, y);
    }
    return {};
}

inline constexpr int longestChain = 9;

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
            LAYERBENCH_UNROLL
            for (int i = 0; i < Width; ++i) {
                const LinkPoint point =
                    linkPoint(link, link.isSwapped ? others[i] : values[i], link.isSwapped ? values[i] : others[i]);
                values[i] = point.value;
                if constexpr (Differentiates) {
                    const bool starts = number == wanted;
                    slopes[i] = (starts ? 1 : slopes[i]) * (starts == link.isSwapped ? point.byFirst : point.bySecond);
                }
            }
        }
        return Differentiates ? slopes : values;
    }
};

struct Map : Chain
{
    template <typename Element, int Width>
    LAYERBENCH_HOST_DEVICE void run(Index thread) const
    {
        const PerAxis coordinates = axes.coordinatesOf(thread * Width);
        storePack<Element, Width>(result.array, offsetOf(coordinates, result.strides),
                                  evaluate<Element, Width, false>(coordinates, -1));
    }
};

struct MapGradient : Chain
{
    int wanted = -1;
    Strided upstream;

    template <typename Element, int Width>
    LAYERBENCH_HOST_DEVICE void run(Index thread) const
    {
        const PerAxis coordinates = axes.coordinatesOf(thread * Width);
        Pack<Width> gradients = upstream.at<Element, Width>(coordinates);
        const Pack<Width> slopes = evaluate<Element, Width, true>(coordinates, wanted);
        LAYERBENCH_UNROLL
        for (int i = 0; i < Width; ++i)
            gradients[i] *= slopes[i];
        storePack<Element, Width>(result.array, offsetOf(coordinates, result.strides), gradients);
    }
};

} // namespace layerbench::cuda
