#include "core/onnx/reading/draft/weights.h"

#include "core/graph/op_geometry.h"
#include "core/graph/shape_inference.h"

#include <algorithm>
#include <numeric>

namespace layerbench::onnx_reading {
namespace {

using NumberMaker = std::function<std::vector<float>()>;

/// A dense copy of the elements that lie so many steps from `first` along each axis.
std::vector<float> stridedCopy(const std::vector<float>& numbers, const Shape& shape, const Shape& strides,
                               Index first = 0)
{
    const Index width = shape.empty() ? 1 : shape.back();
    const Index step = shape.empty() ? 0 : strides.back();
    std::vector<float> copy(elementCount(shape));
    for (Index row = 0; row < std::ssize(copy); row += width) {
        const Index start = first + stridedOffset(row, shape, strides);
        for (Index i = 0; i < width; ++i)
            copy[row + i] = numbers[start + i * step];
    }
    return copy;
}

float valueOf(BinaryFunction function, float left, float right)
{
    const std::array values{left + right, left - right,          left * right,
                            left / right, std::max(left, right), std::min(left, right)};
    return values.at(static_cast<std::size_t>(function));
}

std::vector<float> affineNumbers(const ops::Affine& op, std::vector<float> numbers)
{
    for (float& number : numbers)
        number = static_cast<float>(number * op.factor + op.offset);
    return numbers;
}

std::vector<float> binaryNumbers(const ops::Binary& op, const std::vector<Shape>& shapes,
                                 const std::vector<NumberMaker>& operands)
{
    const Shape shape = inferShape(op, shapes);
    std::vector<float> numbers = stridedCopy(operands[0](), shape, broadcastStrides(shapes[0], shape));
    const std::vector<float> others = stridedCopy(operands[1](), shape, broadcastStrides(shapes[1], shape));
    std::ranges::transform(numbers, others, numbers.begin(),
                           [&](float left, float right) { return valueOf(op.function, left, right); });
    return numbers;
}

std::vector<float> concatenatedNumbers(const ops::Concatenate& op, const std::vector<Shape>& shapes,
                                       const std::vector<NumberMaker>& operands)
{
    const auto [rows, size, inner] = splitAround(inferShape(op, shapes), {op.axis});
    std::vector<float> numbers(rows * size * inner);
    Index column = 0;
    for (const NumberMaker& operand : operands) {
        const std::vector<float> part = operand();
        const Index width = std::ssize(part) / rows;
        for (Index row = 0; row < rows; ++row)
            std::copy_n(part.begin() + row * width, width, numbers.begin() + row * size * inner + column);
        column += width;
    }
    return numbers;
}

} // namespace

NumberMaker foldedNumbers(const Op& op, const std::vector<Shape>& shapes, const std::vector<NumberMaker>& operands)
{
    if (std::holds_alternative<ops::Reshape>(op))
        return operands[0];
    if (const auto* transpose = std::get_if<ops::Transpose>(&op)) {
        const Shape shape = inferShape(op, shapes);
        const Shape strides = inferShape(*transpose, {broadcastStrides(shapes[0], shapes[0])});
        return [=] { return stridedCopy(operands[0](), shape, strides); };
    }
    if (const auto* pad = std::get_if<ops::Pad>(&op);
        pad && elementCount(inferShape(op, shapes)) < elementCount(shapes[0])) {
        const Shape strides = broadcastStrides(shapes[0], shapes[0]);
        const Index first = -std::inner_product(strides.begin(), strides.end(), pad->before.begin(), Index{0});
        return [=] { return stridedCopy(operands[0](), inferShape(op, shapes), strides, first); };
    }
    if (std::holds_alternative<ops::Affine>(op))
        return [=] { return affineNumbers(std::get<ops::Affine>(op), operands[0]()); };
    if (std::holds_alternative<ops::Binary>(op))
        return [=] { return binaryNumbers(std::get<ops::Binary>(op), shapes, operands); };
    if (std::holds_alternative<ops::Concatenate>(op))
        return [=] { return concatenatedNumbers(std::get<ops::Concatenate>(op), shapes, operands); };
    return {};
}

} // namespace layerbench::onnx_reading
