/// The unary functions and their derivatives in single precision, for the GPU and the CPU alike.
#pragma once

#include "backends/cuda/kernels/host_device.h"
#include "core/graph/ops.h"

#include <cmath>
#include <numbers>

namespace layerbench::cuda {
namespace scalar {

inline constexpr float slope = leakyReluSlope;
inline constexpr float seluPositive = seluScale;
inline constexpr float seluNegative = seluScale * seluAlpha;
inline constexpr float inverseSqrt2 = 1 / std::numbers::sqrt2;
inline constexpr float normalPeak = std::numbers::inv_sqrtpi / std::numbers::sqrt2;
inline constexpr float erfPeak = 2 * std::numbers::inv_sqrtpi;
inline constexpr float geluCubic = 0.044715F;
inline constexpr float geluFactor = std::numbers::sqrt2 * std::numbers::inv_sqrtpi;
inline constexpr float sixth = 1.0F / 6;

LAYERBENCH_HOST_DEVICE float sigmoid(float x)
{
    return 1 / (1 + expf(-x));
}

/// From the small one of the two tails, so that it neither cancels nor overflows.
LAYERBENCH_HOST_DEVICE float sigmoidDerivative(float x)
{
    const float tail = sigmoid(-fabsf(x));
    return tail * (1 - tail);
}

LAYERBENCH_HOST_DEVICE float softplus(float x)
{
    return fmaxf(x, 0) + log1pf(expf(-fabsf(x)));
}

LAYERBENCH_HOST_DEVICE float hardSigmoid(float x)
{
    return fminf(fmaxf((x + 3) * sixth, 0), 1);
}

LAYERBENCH_HOST_DEVICE float hardSigmoidDerivative(float x)
{
    return fabsf(x) < 3 ? sixth : 0;
}

LAYERBENCH_HOST_DEVICE float normalBelow(float x)
{
    return 0.5F * erfcf(-x * inverseSqrt2);
}

/// (1 + tanh(u)) / 2 is sigmoid(2 u), which keeps its digits in the negative tail. This is 2 u.
LAYERBENCH_HOST_DEVICE float geluArgument(float x)
{
    return 2 * geluFactor * x * (1 + geluCubic * x * x);
}

LAYERBENCH_HOST_DEVICE float geluTanhDerivative(float x)
{
    const float argument = geluArgument(x);
    return sigmoid(argument) + x * sigmoidDerivative(argument) * 2 * geluFactor * (1 + 3 * geluCubic * x * x);
}

LAYERBENCH_HOST_DEVICE float mishDerivative(float x)
{
    const float gate = tanhf(softplus(x));
    return gate + x * (1 - gate * gate) * sigmoid(x);
}

} // namespace scalar

/// All threads of a launch take the same branch.
LAYERBENCH_HOST_DEVICE float unaryValue(UnaryFunction function, float x)
{
    using namespace scalar;
    switch (function) {
    case UnaryFunction::Identity:
        return x;
    case UnaryFunction::Relu:
        return fmaxf(x, 0);
    case UnaryFunction::Relu6:
        return fminf(fmaxf(x, 0), 6);
    case UnaryFunction::LeakyRelu:
        return x > 0 ? x : slope * x;
    case UnaryFunction::Elu:
        return x > 0 ? x : expm1f(x);
    case UnaryFunction::Selu:
        return x > 0 ? seluPositive * x : seluNegative * expm1f(x);
    case UnaryFunction::Gelu:
        return x * normalBelow(x);
    case UnaryFunction::GeluTanh:
        return x * sigmoid(geluArgument(x));
    case UnaryFunction::Sigmoid:
        return sigmoid(x);
    case UnaryFunction::HardSigmoid:
        return hardSigmoid(x);
    case UnaryFunction::Silu:
        return x * sigmoid(x);
    case UnaryFunction::HardSilu:
        return x * hardSigmoid(x);
    case UnaryFunction::Softplus:
        return softplus(x);
    case UnaryFunction::Mish:
        return x * tanhf(softplus(x));
    case UnaryFunction::Tanh:
        return tanhf(x);
    case UnaryFunction::Exp:
        return expf(x);
    case UnaryFunction::Log:
        return logf(x);
    case UnaryFunction::Sqrt:
        return sqrtf(x);
    case UnaryFunction::Square:
        return x * x;
    case UnaryFunction::Abs:
        return fabsf(x);
    case UnaryFunction::Erf:
        return erff(x);
    }
    return NAN;
}

LAYERBENCH_HOST_DEVICE float unaryDerivative(UnaryFunction function, float x)
{
    using namespace scalar;
    switch (function) {
    case UnaryFunction::Identity:
        return 1;
    case UnaryFunction::Relu:
        return x > 0 ? 1 : 0;
    case UnaryFunction::Relu6:
        return x > 0 && x < 6 ? 1 : 0;
    case UnaryFunction::LeakyRelu:
        return x > 0 ? 1 : slope;
    case UnaryFunction::Elu:
        return x > 0 ? 1 : expf(x);
    case UnaryFunction::Selu:
        return x > 0 ? seluPositive : seluNegative * expf(x);
    case UnaryFunction::Gelu:
        return normalBelow(x) + x * normalPeak * expf(-0.5F * x * x);
    case UnaryFunction::GeluTanh:
        return geluTanhDerivative(x);
    case UnaryFunction::Sigmoid:
        return sigmoidDerivative(x);
    case UnaryFunction::HardSigmoid:
        return hardSigmoidDerivative(x);
    case UnaryFunction::Silu:
        return sigmoid(x) + x * sigmoidDerivative(x);
    case UnaryFunction::HardSilu:
        return hardSigmoid(x) + x * hardSigmoidDerivative(x);
    case UnaryFunction::Softplus:
        return sigmoid(x);
    case UnaryFunction::Mish:
        return mishDerivative(x);
    case UnaryFunction::Tanh:
        return 4 * sigmoidDerivative(2 * x);
    case UnaryFunction::Exp:
        return expf(x);
    case UnaryFunction::Log:
        return 1 / x;
    case UnaryFunction::Sqrt:
        return 0.5F / sqrtf(x);
    case UnaryFunction::Square:
        return 2 * x;
    case UnaryFunction::Abs:
        return copysignf(1, x);
    case UnaryFunction::Erf:
        return erfPeak * expf(-x * x);
    }
    return NAN;
}

} // namespace layerbench::cuda
