/// Activations that are spelt as x times a function of x.
#include "core/onnx/reading/patterns/patterns.h"

#include <cmath>
#include <numbers>

namespace layerbench::onnx_reading {
namespace {

/// The coefficients, from the constant term on.
using Polynomial = std::array<double, 4>;

std::optional<Polynomial> productOf(const Polynomial& left, const Polynomial& right)
{
    Polynomial product{};
    for (std::size_t i = 0; i < left.size(); ++i) {
        for (std::size_t j = 0; j < right.size(); ++j) {
            if (i + j < product.size())
                product[i + j] += left[i] * right[j];
            else if (left[i] * right[j] != 0)
                return std::nullopt;
        }
    }
    return product;
}

/// The tensor as a polynomial in x, whichever way its terms are grouped, if at most so many ops lie between the two.
std::optional<Polynomial> polynomialOf(const Draft& draft, TensorId tensor, TensorId x, int mostOps = 6)
{
    if (tensor == x)
        return Polynomial{0, 1};
    if (mostOps == 0 || !draft[tensor].op)
        return std::nullopt;
    std::optional<Polynomial> first = polynomialOf(draft, draft.operand(tensor), x, mostOps - 1);
    if (!first)
        return std::nullopt;
    if (const auto* affine = draft.opOf<ops::Affine>(tensor)) {
        first = productOf(*first, {affine->factor});
        first->front() += affine->offset;
        return first;
    }
    if (draft.isMadeBy(tensor, UnaryFunction::Square))
        return productOf(*first, *first);
    const bool adds = draft.isMadeBy(tensor, BinaryFunction::Add);
    if (!adds && !draft.isMadeBy(tensor, BinaryFunction::Multiply))
        return std::nullopt;
    const std::optional<Polynomial> second = polynomialOf(draft, draft.operand(tensor, 1), x, mostOps - 1);
    if (!second || !adds)
        return second ? productOf(*first, *second) : std::nullopt;
    std::ranges::transform(*first, *second, first->begin(), std::plus<>());
    return first;
}

/// GELU is x (1 + gate(argument)) / 2. Both gates are odd functions.
struct GeluForm
{
    UnaryFunction gate;
    Polynomial argument;
    UnaryFunction whole;
};
constexpr double rootOfTwoOverPi = std::numbers::sqrt2 * std::numbers::inv_sqrtpi;
constexpr std::array geluForms{
    GeluForm{UnaryFunction::Erf, {0, 1 / std::numbers::sqrt2}, UnaryFunction::Gelu},
    GeluForm{UnaryFunction::Tanh, {0, rootOfTwoOverPi, 0, 0.044715 * rootOfTwoOverPi}, UnaryFunction::GeluTanh},
};

/// A tensor as factor * base + offset.
struct AffineChain
{
    AffineChain(const Draft& draft, TensorId tensor) : base(tensor)
    {
        for (; const auto* affine = draft.opOf<ops::Affine>(base); base = draft.operand(base)) {
            offset += factor * affine->offset;
            factor *= affine->factor;
        }
    }

    TensorId base;
    double factor = 1;
    double offset = 0;
};

/// Of factor * x times the gate.
Replacement scaledGeluOf(Draft& draft, TensorId x, double factor, const AffineChain& gate)
{
    constexpr double tolerance = 2e-6; // the constants are in single precision, or have six digits
    if (gate.offset == 0 || std::abs(gate.factor) != std::abs(gate.offset))
        return std::nullopt;
    const auto isClose = [sign = gate.factor / gate.offset](double given, double wanted) {
        return std::abs(sign * given - wanted) <= tolerance * wanted;
    };
    for (const GeluForm& form : geluForms) {
        if (!draft.isMadeBy(gate.base, form.gate))
            continue;
        const std::optional<Polynomial> argument = polynomialOf(draft, draft.operand(gate.base), x);
        if (argument && std::ranges::equal(*argument, form.argument, isClose))
            return draft.add(ops::Affine{2 * factor * gate.offset}, {draft.add(ops::Unary{form.whole}, {x})});
    }
    return std::nullopt;
}

} // namespace

Replacement squareOf(const Surroundings& around, TensorId tensor)
{
    Draft& draft = around.draft;
    if (!draft.isMadeBy(tensor, BinaryFunction::Multiply) || draft.operand(tensor, 0) != draft.operand(tensor, 1))
        return std::nullopt;
    return draft.add(ops::Unary{UnaryFunction::Square}, {draft.operand(tensor)});
}

Replacement gatedActivationOf(const Surroundings& around, TensorId tensor)
{
    using enum UnaryFunction;
    Draft& draft = around.draft;
    for (const auto [x, gate] : eitherWay(draft, tensor, BinaryFunction::Multiply)) {
        if (!draft.opOf<ops::Unary>(gate))
            continue;
        const TensorId inner = draft.operand(gate);
        if (inner == x && draft.isMadeBy(gate, Sigmoid))
            return draft.add(ops::Unary{Silu}, {x});
        if (inner == x && draft.isMadeBy(gate, HardSigmoid))
            return draft.add(ops::Unary{HardSilu}, {x});
        if (draft.isMadeBy(gate, Tanh) && draft.isMadeBy(inner, Softplus) && draft.operand(inner) == x)
            return draft.add(ops::Unary{Mish}, {x});
    }
    return std::nullopt;
}

Replacement geluOf(const Surroundings& around, TensorId tensor)
{
    Draft& draft = around.draft;
    for (const auto [scaled, gate] : eitherWay(draft, tensor, BinaryFunction::Multiply)) {
        const AffineChain x(draft, scaled);
        if (const Replacement gelu = scaledGeluOf(draft, scaled, 1, {draft, gate}))
            return gelu;
        if (const Replacement gelu =
                x.offset == 0 ? scaledGeluOf(draft, x.base, x.factor, {draft, gate}) : std::nullopt)
            return gelu;
    }
    return std::nullopt;
}

} // namespace layerbench::onnx_reading
