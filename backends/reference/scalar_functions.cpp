#include "backends/reference/scalar_functions.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace layerbench::reference {
namespace {

using std::numbers::inv_sqrtpi;
using std::numbers::sqrt2;

constexpr double geluCubic = 0.044715;
constexpr double geluFactor = sqrt2 * inv_sqrtpi;

double sigmoid(double x)
{
    return 1 / (1 + std::exp(-x));
}

double softplus(double x)
{
    return std::max(x, 0.0) + std::log1p(std::exp(-std::abs(x)));
}

double hardSigmoid(double x)
{
    return std::clamp(x / 6 + 0.5, 0.0, 1.0);
}

double hardSigmoidDerivative(double x)
{
    return std::abs(x) < 3 ? 1.0 / 6 : 0;
}

double normalBelow(double x)
{
    return std::erfc(-x / sqrt2) / 2;
}

double geluTanh(double x)
{
    return std::tanh(geluFactor * (x + geluCubic * x * x * x));
}

double geluTanhDerivative(double x)
{
    const double t = geluTanh(x);
    return (1 + t) / 2 + x * (1 - t * t) * geluFactor * (1 + 3 * geluCubic * x * x) / 2;
}

double mishDerivative(double x)
{
    const double t = std::tanh(softplus(x));
    return t + x * (1 - t * t) * sigmoid(x);
}

using enum UnaryFunction;

const std::vector<ScalarFunction> functions{
    {Identity, [](double x) { return x; }, [](double) { return 1.0; }},
    {Relu, [](double x) { return std::max(x, 0.0); }, [](double x) { return x > 0 ? 1.0 : 0; }, {0}},
    {Relu6,
     [](double x) { return std::clamp(x, 0.0, 6.0); },
     [](double x) { return x > 0 && x < 6 ? 1.0 : 0; },
     {0, 6}},
    {LeakyRelu,
     [](double x) { return x > 0 ? x : leakyReluSlope * x; },
     [](double x) { return x > 0 ? 1 : leakyReluSlope; },
     {0}},
    {Elu, [](double x) { return x > 0 ? x : std::expm1(x); }, [](double x) { return x > 0 ? 1 : std::exp(x); }},
    {Selu,
     [](double x) { return seluScale * (x > 0 ? x : seluAlpha * std::expm1(x)); },
     [](double x) { return seluScale * (x > 0 ? 1 : seluAlpha * std::exp(x)); },
     {0}},
    {Gelu, [](double x) { return x * normalBelow(x); },
     [](double x) { return normalBelow(x) + x * std::exp(-x * x / 2) * inv_sqrtpi / sqrt2; }},
    {GeluTanh, [](double x) { return x * (1 + geluTanh(x)) / 2; }, geluTanhDerivative},
    {Sigmoid, sigmoid, [](double x) { return sigmoid(x) * sigmoid(-x); }},
    {HardSigmoid, hardSigmoid, hardSigmoidDerivative, {-3, 3}},
    {Silu, [](double x) { return x * sigmoid(x); }, [](double x) { return sigmoid(x) * (1 + x * sigmoid(-x)); }},
    {HardSilu,
     [](double x) { return x * hardSigmoid(x); },
     [](double x) { return hardSigmoid(x) + x * hardSigmoidDerivative(x); },
     {-3, 3}},
    {Softplus, softplus, sigmoid},
    {Mish, [](double x) { return x * std::tanh(softplus(x)); }, mishDerivative},
    {Tanh, [](double x) { return std::tanh(x); }, [](double x) { return 1 - std::pow(std::tanh(x), 2); }},
    {Exp, [](double x) { return std::exp(x); }, [](double x) { return std::exp(x); }},
    {Log, [](double x) { return std::log(x); }, [](double x) { return 1 / x; }},
    {Sqrt, [](double x) { return std::sqrt(x); }, [](double x) { return 0.5 / std::sqrt(x); }},
    {Square, [](double x) { return x * x; }, [](double x) { return 2 * x; }},
    {Abs, [](double x) { return std::abs(x); }, [](double x) { return std::copysign(1.0, x); }, {0}},
    {Erf, [](double x) { return std::erf(x); }, [](double x) { return 2 * inv_sqrtpi * std::exp(-x * x); }},
};

} // namespace

bool ScalarFunction::isOnKink(double x, double margin) const
{
    return std::ranges::any_of(kinks, [&](double kink) { return std::abs(x - kink) < margin; });
}

double ScalarFunction::slopeAt(double x, double reach) const
{
    for (const double kink : kinks)
        x = acrossKink(x, kink, reach);
    return derivative(x);
}

const ScalarFunction& scalarFunction(UnaryFunction function)
{
    return functions.at(std::ranges::find(functions, function, &ScalarFunction::name) - functions.begin());
}

} // namespace layerbench::reference
