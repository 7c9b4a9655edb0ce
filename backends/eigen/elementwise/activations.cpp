#include "backends/eigen/elementwise/activations.h"

#include <unsupported/Eigen/SpecialFunctions>

#include <numbers>

namespace layerbench::eigen {
namespace {

constexpr float leak = leakyReluSlope;
constexpr float seluAbove = seluScale;
constexpr float seluBelow = seluScale * seluAlpha;
constexpr float sixth = 1.0F / 6;
constexpr float rootHalf = std::numbers::sqrt2 / 2;
constexpr float normalPeak = std::numbers::inv_sqrtpi / std::numbers::sqrt2;
constexpr float erfPeak = 2 * std::numbers::inv_sqrtpi;
constexpr float geluLinear = 2 * normalPeak;
constexpr float geluCubic = 0.044715F * geluLinear;

auto normalBelow(In x)
{
    return 0.5F + 0.5F * (x * rootHalf).erf();
}

auto geluTanh(In x)
{
    return (x * (geluLinear + geluCubic * x.square())).tanh();
}

auto hardSigmoid(In x)
{
    return (x * sixth + 0.5F).max(0.0F).min(1.0F);
}

auto softplus(In x)
{
    return x.max(0.0F) + (-x.abs()).exp().log1p();
}

void differentiateSelu(Out gradient, In upstream, In x, In y)
{
    gradient = upstream * (y.min(0.0F) + seluBelow) + wherePositive(x, upstream * (seluAbove - seluBelow));
}

void differentiateGelu(Out gradient, In upstream, In x, In /*y*/)
{
    gradient = upstream * (normalBelow(x) + normalPeak * x * (-0.5F * x.square()).exp());
}

// The next three keep a costly term in `gradient`, since an expression would compute it at each mention.

void differentiateGeluTanh(Out gradient, In upstream, In x, In /*y*/)
{
    gradient = geluTanh(x);
    gradient = 0.5F * upstream *
               (1.0F + gradient + x * (1.0F - gradient.square()) * (geluLinear + 3 * geluCubic * x.square()));
}

void differentiateSilu(Out gradient, In upstream, In x, In y)
{
    gradient = x.logistic();
    gradient = upstream * (gradient + y * (1.0F - gradient));
}

void differentiateMish(Out gradient, In upstream, In x, In /*y*/)
{
    gradient = softplus(x).tanh();
    gradient = upstream * (gradient + x * (1.0F - gradient.square()) * x.logistic());
}

void differentiateHardSilu(Out gradient, In upstream, In x, In /*y*/)
{
    gradient = upstream * (hardSigmoid(x) + wherePositive(3.0F - x.abs(), x * sixth));
}

constexpr Activation activations[]{
    {UnaryFunction::Identity, 1, Needs::Nothing, [](Out y, In x) { y = x; },
     [](Out gradient, In upstream, In, In) { gradient = upstream; }},
    {UnaryFunction::Relu, 1, Needs::Result, [](Out y, In x) { y = x.max(0.0F); },
     [](Out gradient, In upstream, In, In y) { gradient = wherePositive(y, upstream); }},
    {UnaryFunction::Relu6, 1, Needs::Result, [](Out y, In x) { y = x.max(0.0F).min(6.0F); },
     [](Out gradient, In upstream, In, In y) { gradient = wherePositive(y.min(6.0F - y), upstream); }},
    {UnaryFunction::LeakyRelu, 1, Needs::Result, [](Out y, In x) { y = x.max(leak * x); },
     [](Out gradient, In upstream, In, In y) { gradient = leak * upstream + wherePositive(y, (1 - leak) * upstream); }},
    {UnaryFunction::Elu, functionCost, Needs::Result, [](Out y, In x) { y = x.max(0.0F) + (x.min(0.0F).exp() - 1.0F); },
     [](Out gradient, In upstream, In, In y) { gradient = upstream * (y.min(0.0F) + 1.0F); }},
    {UnaryFunction::Selu, functionCost, Needs::Inputs,
     [](Out y, In x) { y = seluAbove * x.max(0.0F) + seluBelow * (x.min(0.0F).exp() - 1.0F); }, differentiateSelu},
    {UnaryFunction::Gelu, functionCost, Needs::Inputs, [](Out y, In x) { y = x * normalBelow(x); }, differentiateGelu},
    {UnaryFunction::GeluTanh, functionCost, Needs::Inputs, [](Out y, In x) { y = 0.5F * x * (1.0F + geluTanh(x)); },
     differentiateGeluTanh},
    {UnaryFunction::Sigmoid, functionCost, Needs::Result, [](Out y, In x) { y = x.logistic(); },
     [](Out gradient, In upstream, In, In y) { gradient = upstream * y * (1.0F - y); }},
    {UnaryFunction::HardSigmoid, 1, Needs::Inputs, [](Out y, In x) { y = hardSigmoid(x); },
     [](Out gradient, In upstream, In x, In) { gradient = wherePositive(3.0F - x.abs(), upstream * sixth); }},
    {UnaryFunction::Silu, functionCost, Needs::Inputs, [](Out y, In x) { y = x * x.logistic(); }, differentiateSilu},
    {UnaryFunction::HardSilu, 1, Needs::Inputs, [](Out y, In x) { y = x * hardSigmoid(x); }, differentiateHardSilu},
    {UnaryFunction::Softplus, 2 * functionCost, Needs::Inputs, [](Out y, In x) { y = softplus(x); },
     [](Out gradient, In upstream, In x, In) { gradient = upstream * x.logistic(); }},
    {UnaryFunction::Mish, 3 * functionCost, Needs::Inputs, [](Out y, In x) { y = x * softplus(x).tanh(); },
     differentiateMish},
    {UnaryFunction::Tanh, functionCost, Needs::Result, [](Out y, In x) { y = x.tanh(); },
     [](Out gradient, In upstream, In, In y) { gradient = upstream * (1.0F - y.square()); }},
    {UnaryFunction::Exp, functionCost, Needs::Result, [](Out y, In x) { y = x.exp(); },
     [](Out gradient, In upstream, In, In y) { gradient = upstream * y; }},
    {UnaryFunction::Log, functionCost, Needs::Inputs, [](Out y, In x) { y = x.log(); },
     [](Out gradient, In upstream, In x, In) { gradient = upstream / x; }},
    {UnaryFunction::Sqrt, 2, Needs::Result, [](Out y, In x) { y = x.sqrt(); },
     [](Out gradient, In upstream, In, In y) { gradient = 0.5F * upstream / y; }},
    {UnaryFunction::Square, 1, Needs::Inputs, [](Out y, In x) { y = x.square(); },
     [](Out gradient, In upstream, In x, In) { gradient = 2.0F * upstream * x; }},
    {UnaryFunction::Abs, 1, Needs::Inputs, [](Out y, In x) { y = x.abs(); },
     [](Out gradient, In upstream, In x, In) { gradient = wherePositive(x, upstream) - wherePositive(-x, upstream); }},
    {UnaryFunction::Erf, 8, Needs::Inputs, [](Out y, In x) { y = x.erf(); },
     [](Out gradient, In upstream, In x, In) { gradient = upstream * erfPeak * (-x.square()).exp(); }},
};
static_assert(std::size(activations) == unaryFunctionNames.names.size());

} // namespace

const Activation& activationOf(UnaryFunction function)
{
    return *std::ranges::find(activations, function, &Activation::function);
}

} // namespace layerbench::eigen
