#include "backends/reference/kernels.h"
#include "backends/reference/matrix.h"
#include "backends/reference/scalar_functions.h"

#include <algorithm>
#include <cmath>

namespace layerbench::reference {
namespace {

struct BinaryPoint
{
    double value = 0;
    double byLeft = 0;
    double byRight = 0;
    bool onKink = false;
};

BinaryPoint evaluate(BinaryFunction function, double left, double right, double margin, double reach)
{
    const auto choose = [&](bool takeLeft) {
        const bool tied = std::abs(left - right) < margin;
        const bool crosses = std::abs(left - right) < reach;
        return takeLeft != crosses || std::isnan(left) ? BinaryPoint{left, 1, 0, tied} : BinaryPoint{right, 0, 1, tied};
    };
    switch (function) {
    case BinaryFunction::Add:
        return {left + right, 1, 1};
    case BinaryFunction::Subtract:
        return {left - right, 1, -1};
    case BinaryFunction::Multiply:
        return {left * right, right, left};
    case BinaryFunction::Divide:
        return {left / right, 1 / right, -left / (right * right)};
    case BinaryFunction::Maximum:
        return choose(left >= right);
    case BinaryFunction::Minimum:
        return choose(left <= right);
    }
    return {};
}

/// Calls `work(output, left, right, point)` with the positions of each output element and of its operands.
template <typename Function, typename Work>
void forEachPair(Function function, const OpData& data, Work work)
{
    const Shape leftStrides = broadcastStrides(data.shapes[0], data.outputShape);
    const Shape rightStrides = broadcastStrides(data.shapes[1], data.outputShape);
    const Index rowSize = data.outputShape.back();
    for (Index row = 0; row < std::ssize(data.output); row += rowSize) {
        const Index leftRow = stridedOffset(row, data.outputShape, leftStrides);
        const Index rightRow = stridedOffset(row, data.outputShape, rightStrides);
        for (Index i = 0; i < rowSize; ++i) {
            const Index left = leftRow + i * leftStrides.back();
            const Index right = rightRow + i * rightStrides.back();
            work(row + i, left, right, function(data.inputs[0][left], data.inputs[1][right]));
        }
    }
}

template <typename Function>
void forwardPairs(Function function, const OpData& data)
{
    forEachPair(function, data, [&](Index output, Index /*left*/, Index /*right*/, BinaryPoint point) {
        data.output[output] = point.value;
        if (point.onKink)
            (*data.onKink)[output] = true;
    });
}

template <typename Function>
void backwardPairs(Function function, const OpData& data)
{
    forEachPair(function, data, [&](Index output, Index left, Index right, BinaryPoint point) {
        data.inputGradients[0][left] += data.outputGradient[output] * point.byLeft;
        data.inputGradients[1][right] += data.outputGradient[output] * point.byRight;
    });
}

auto pairFunction(const ops::Binary& op, const OpData& data)
{
    return [op, margin = kinkMargin(data.judgedType), reach = data.kinkReach](double left, double right) {
        return evaluate(op.function, left, right, margin, reach);
    };
}

auto pairFunction(const ops::ParametricRelu& /*op*/, const OpData& data)
{
    return [margin = kinkMargin(data.judgedType), reach = data.kinkReach](double x, double slope) {
        const bool onKink = std::abs(x) < margin;
        return acrossKink(x, 0, reach) > 0 ? BinaryPoint{x, 1, 0, onKink} : BinaryPoint{slope * x, slope, x, onKink};
    };
}

struct CurvePoint
{
    double value = 0;
    double slope = 0;
    bool onKink = false;
};

CurvePoint curveAt(const ops::Affine& op, double x, double /*margin*/)
{
    return {x * op.factor + op.offset, op.factor};
}

CurvePoint curveAt(const ops::Rectifier& op, double x, double margin)
{
    const bool onKink = std::abs(x - op.threshold) < margin || std::abs(x - op.ceiling) < margin * std::max(x, 1.0);
    if (x > op.threshold)
        return x < op.ceiling ? CurvePoint{x, 1, onKink} : CurvePoint{op.ceiling, 0, onKink};
    return {op.slope * (x - op.threshold), op.slope, onKink};
}

CurvePoint curveAt(const ops::Elu& op, double x, double margin)
{
    const bool onKink = op.alpha != 1 && std::abs(x) < margin;
    return x > 0 ? CurvePoint{x, 1, onKink} : CurvePoint{op.alpha * std::expm1(x), op.alpha * std::exp(x), onKink};
}

double acrossKinks(const ops::Affine& /*op*/, double x, double /*reach*/)
{
    return x;
}

double acrossKinks(const ops::Rectifier& op, double x, double reach)
{
    return acrossKink(acrossKink(x, op.threshold, reach), op.ceiling, reach);
}

double acrossKinks(const ops::Elu& op, double x, double reach)
{
    return op.alpha == 1 ? x : acrossKink(x, 0, reach);
}

template <typename Curve>
void forwardCurve(const Curve& op, const OpData& data)
{
    const double margin = kinkMargin(data.judgedType);
    for (std::size_t i = 0; i < data.output.size(); ++i) {
        const CurvePoint point = curveAt(op, data.inputs[0][i], margin);
        data.output[i] = point.value;
        (*data.onKink)[i] = point.onKink;
    }
}

template <typename Curve>
void backwardCurve(const Curve& op, const OpData& data)
{
    for (std::size_t i = 0; i < data.output.size(); ++i) {
        const double x = acrossKinks(op, data.inputs[0][i], data.kinkReach);
        data.inputGradients[0][i] += data.outputGradient[i] * curveAt(op, x, 0).slope;
    }
}

/// Adds to `target` those rows of `source` that are not masked in the input.
void addUnmaskedRows(const ops::MaskRows& op, const OpData& data, std::span<double> target,
                     std::span<const double> source)
{
    const double value = roundedTo(data.judgedType, static_cast<float>(op.value));
    const Index size = data.outputShape.back();
    for (Index first = 0; first < std::ssize(target); first += size) {
        if (std::ranges::count(data.inputs[0].subspan(first, size), value) < size)
            addToEachRow(target.subspan(first, size), source.subspan(first, size));
    }
}

} // namespace

void forward(const ops::Unary& op, const OpData& data)
{
    const ScalarFunction& function = scalarFunction(op.function);
    const double margin = kinkMargin(data.judgedType);
    for (std::size_t i = 0; i < data.output.size(); ++i) {
        data.output[i] = function.value(data.inputs[0][i]);
        if (function.isOnKink(data.inputs[0][i], margin))
            (*data.onKink)[i] = true;
    }
}

void backward(const ops::Unary& op, const OpData& data)
{
    const ScalarFunction& function = scalarFunction(op.function);
    for (std::size_t i = 0; i < data.output.size(); ++i)
        data.inputGradients[0][i] += data.outputGradient[i] * function.slopeAt(data.inputs[0][i], data.kinkReach);
}

void forward(const ops::Affine& op, const OpData& data)
{
    forwardCurve(op, data);
}

void backward(const ops::Affine& op, const OpData& data)
{
    backwardCurve(op, data);
}

void forward(const ops::Rectifier& op, const OpData& data)
{
    forwardCurve(op, data);
}

void backward(const ops::Rectifier& op, const OpData& data)
{
    backwardCurve(op, data);
}

void forward(const ops::Elu& op, const OpData& data)
{
    forwardCurve(op, data);
}

void backward(const ops::Elu& op, const OpData& data)
{
    backwardCurve(op, data);
}

void forward(const ops::ParametricRelu& op, const OpData& data)
{
    forwardPairs(pairFunction(op, data), data);
}

void backward(const ops::ParametricRelu& op, const OpData& data)
{
    backwardPairs(pairFunction(op, data), data);
}

void forward(const ops::Binary& op, const OpData& data)
{
    forwardPairs(pairFunction(op, data), data);
}

void backward(const ops::Binary& op, const OpData& data)
{
    backwardPairs(pairFunction(op, data), data);
}

void forward(const ops::MaskRows& op, const OpData& data)
{
    addUnmaskedRows(op, data, data.output, data.inputs[0]);
}

void backward(const ops::MaskRows& op, const OpData& data)
{
    addUnmaskedRows(op, data, data.inputGradients[0], data.outputGradient);
}

} // namespace layerbench::reference
