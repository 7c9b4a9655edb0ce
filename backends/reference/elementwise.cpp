#include "backends/reference/kernels.h"
#include "backends/reference/scalar_functions.h"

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

BinaryPoint evaluate(BinaryFunction function, double left, double right)
{
    const auto choose = [&](bool takeLeft) {
        const bool tied = std::abs(left - right) < kinkMargin;
        return takeLeft ? BinaryPoint{left, 1, 0, tied} : BinaryPoint{right, 0, 1, tied};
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
template <typename Work>
void forEachPair(const ops::Binary& op, const OpData& data, Work work)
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
            work(row + i, left, right, evaluate(op.function, data.inputs[0][left], data.inputs[1][right]));
        }
    }
}

} // namespace

void forward(const ops::Unary& op, const OpData& data)
{
    const ScalarFunction& function = scalarFunction(op.function);
    for (std::size_t i = 0; i < data.output.size(); ++i) {
        data.output[i] = function.value(data.inputs[0][i]);
        if (function.isOnKink(data.inputs[0][i]))
            (*data.onKink)[i] = true;
    }
}

void backward(const ops::Unary& op, const OpData& data)
{
    const ScalarFunction& function = scalarFunction(op.function);
    for (std::size_t i = 0; i < data.output.size(); ++i)
        data.inputGradients[0][i] += data.outputGradient[i] * function.derivative(data.inputs[0][i]);
}

void forward(const ops::Binary& op, const OpData& data)
{
    forEachPair(op, data, [&](Index output, Index /*left*/, Index /*right*/, BinaryPoint point) {
        data.output[output] = point.value;
        if (point.onKink)
            (*data.onKink)[output] = true;
    });
}

void backward(const ops::Binary& op, const OpData& data)
{
    forEachPair(op, data, [&](Index output, Index left, Index right, BinaryPoint point) {
        data.inputGradients[0][left] += data.outputGradient[output] * point.byLeft;
        data.inputGradients[1][right] += data.outputGradient[output] * point.byRight;
    });
}

} // namespace layerbench::reference
