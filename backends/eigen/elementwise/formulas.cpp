#include "backends/eigen/elementwise/formulas.h"

namespace layerbench::eigen {
namespace {

using At = const Point&;

void passOn(Out gradient, In upstream, At /*at*/)
{
    gradient = upstream;
}

Formula formulaFor(const ops::Unary& op)
{
    const Activation& activation = activationOf(op.function);
    return {
        [&](Out y, In x, In) { activation.apply(y, x); },
        {[&](Out gradient, In upstream, At at) { activation.differentiate(gradient, upstream, at.left, at.result); }},
        activation.needs,
        activation.cost};
}

Formula formulaFor(const ops::Transfer& /*op*/)
{
    return formulaFor(ops::Unary{UnaryFunction::Identity});
}

Formula formulaFor(const ops::Affine& op)
{
    const float factor = op.factor;
    const float offset = op.offset;
    return {[=](Out y, In x, In) { y = x * factor + offset; },
            {[=](Out gradient, In upstream, At) { gradient = upstream * factor; }},
            Needs::Nothing};
}

Formula formulaFor(const ops::Rectifier& op)
{
    const float slope = op.slope;
    const float threshold = op.threshold;
    const float ceiling = op.ceiling;
    return {
        [=](Out y, In x, In) { y = wherePositive(x - threshold, x.min(ceiling)) + slope * (x - threshold).min(0.0F); },
        {[=](Out gradient, In upstream, At at) {
            const auto above = wherePositive(at.left - threshold, upstream);
            gradient = wherePositive(ceiling - at.left, above) + slope * (upstream - above);
        }}};
}

Formula formulaFor(const ops::Elu& op)
{
    const float alpha = op.alpha;
    return {[=](Out y, In x, In) { y = x.max(0.0F) + alpha * (x.min(0.0F).exp() - 1.0F); },
            {[=](Out gradient, In upstream, At at) {
                const auto above = wherePositive(at.left, upstream);
                gradient = above + (upstream - above) * (at.result + alpha);
            }},
            Needs::Inputs,
            functionCost};
}

Formula formulaFor(const ops::ParametricRelu& /*op*/)
{
    return {[](Out y, In x, In slopes) { y = x.max(0.0F) + slopes * x.min(0.0F); },
            {[](Out gradient, In upstream, At at) {
                 const auto above = wherePositive(at.left, upstream);
                 gradient = above + (upstream - above) * at.right;
             },
             [](Out gradient, In upstream, At at) { gradient = upstream * at.left.min(0.0F); }}};
}

void whereRightIsLarger(Out gradient, In upstream, At at)
{
    gradient = wherePositive(at.right - at.left, upstream);
}

void unlessRightIsLarger(Out gradient, In upstream, At at)
{
    gradient = upstream - wherePositive(at.right - at.left, upstream);
}

template <void (*Derivative)(Out, In, At)>
void swapped(Out gradient, In upstream, At at)
{
    Derivative(gradient, upstream, {at.right, at.left, at.result});
}

Formula formulaFor(const ops::Binary& op)
{
    // Ties go to the left operand.
    switch (op.function) {
    case BinaryFunction::Add:
        return {[](Out y, In left, In right) { y = left + right; }, {passOn, passOn}, Needs::Nothing};
    case BinaryFunction::Subtract:
        return {[](Out y, In left, In right) { y = left - right; },
                {passOn, [](Out gradient, In upstream, At) { gradient = -upstream; }},
                Needs::Nothing};
    case BinaryFunction::Multiply:
        return {[](Out y, In left, In right) { y = left * right; },
                {[](Out gradient, In upstream, At at) { gradient = upstream * at.right; },
                 [](Out gradient, In upstream, At at) { gradient = upstream * at.left; }}};
    case BinaryFunction::Divide:
        return {[](Out y, In left, In right) { y = left / right; },
                {[](Out gradient, In upstream, At at) { gradient = upstream / at.right; },
                 [](Out gradient, In upstream, At at) { gradient = -upstream * at.left / at.right.square(); }}};
    case BinaryFunction::Maximum:
        return {[](Out y, In left, In right) { y = left.max(right); }, {unlessRightIsLarger, whereRightIsLarger}};
    case BinaryFunction::Minimum:
        return {[](Out y, In left, In right) { y = left.min(right); },
                {swapped<unlessRightIsLarger>, swapped<whereRightIsLarger>}};
    }
    return {};
}

} // namespace

std::optional<Formula> formulaOf(const Op& op)
{
    return std::visit(
        [](const auto& concrete) -> std::optional<Formula> {
            if constexpr (requires { formulaFor(concrete); })
                return formulaFor(concrete);
            else
                return std::nullopt;
        },
        op);
}

} // namespace layerbench::eigen
