#include "core/graph/shape_inference.h"

#include <algorithm>

namespace layerbench {
namespace {

using Shapes = std::vector<Shape>;

Shape slide(const Window& window, const Shape& input)
{
    Shape output = input;
    Shape extents;
    bool fits = true;
    for (std::size_t i = 0; i < window.size(); ++i) {
        const WindowAxis& axis = window[i];
        const Index room = input[i + 1] + axis.padBefore + axis.padAfter - axis.extent();
        fits = fits && room >= 0;
        output[i + 1] = room / axis.stride + 1;
        extents.push_back(axis.extent());
    }
    if (!fits) {
        throw InputError(translate("Shapes", "The kernel covers %1, which is larger than its input of %2. "
                                             "Use a smaller kernel, a larger input or padding=same.")
                             .arg(shapeText(extents), shapeText(std::span(input).subspan(1, window.size()))));
    }
    return output;
}

Shape infer(const ops::Convolution& op, const Shapes& inputs)
{
    Shape output = slide(op.window, inputs[0]);
    output.back() = op.filters;
    return output;
}

Shape infer(const ops::TransposedConvolution& op, const Shapes& inputs)
{
    Shape output = inputs[0];
    for (std::size_t i = 0; i < op.window.size(); ++i) {
        const WindowAxis& axis = op.window[i];
        output[i + 1] = (output[i + 1] - 1) * axis.stride + axis.extent() - axis.padBefore - axis.padAfter;
    }
    output.back() = op.filters;
    return output;
}

Shape infer(const ops::AveragePool& op, const Shapes& inputs)
{
    return slide(op.window, inputs[0]);
}

Shape infer(const ops::MaxPool& op, const Shapes& inputs)
{
    return slide(op.window, inputs[0]);
}

Shape infer(const ops::Linear& op, const Shapes& inputs)
{
    const auto contracted = static_cast<std::ptrdiff_t>(op.contractedAxes);
    Shape output(inputs[0].begin(), inputs[0].end() - contracted);
    output.insert(output.end(), inputs[1].begin() + contracted, inputs[1].end());
    return output;
}

Shape infer(const ops::QuantizedLinear& op, const Shapes& inputs)
{
    const Index depth = inputs[1][0];
    if (depth % op.quantization.rowsPerScale(depth) != 0) {
        throw InputError(translate("Shapes", "'group_size' (%1) must divide the number of input features (%2).")
                             .arg(op.quantization.groupSize, depth));
    }
    return infer(ops::Linear{}, inputs);
}

Shape asMultiplied(Shape shape, bool isTransposed)
{
    if (isTransposed)
        std::swap(shape.back(), shape[shape.size() - 2]);
    return shape;
}

Shape infer(const ops::MatMul& op, const Shapes& inputs)
{
    const Shapes factors{asMultiplied(inputs[0], op.transposesLeft), asMultiplied(inputs[1], op.transposesRight)};
    const std::span left(factors[0]);
    const std::span right(factors[1]);
    if (left.back() != right[right.size() - 2]) {
        throw InputError(translate("Shapes", "The shapes %1 and %2 do not fit together: "
                                             "the columns of the first (%3) must match the rows "
                                             "of the second (%4).")
                             .arg(shapeText(inputs[0]), shapeText(inputs[1]), left.back(), right[right.size() - 2]));
    }
    std::optional<Shape> output = broadcastShape(left.first(left.size() - 2), right.first(right.size() - 2));
    if (!output) {
        throw InputError(translate("Shapes", "The shapes %1 and %2 do not fit together: their batch sizes differ.")
                             .arg(shapeText(inputs[0]), shapeText(inputs[1])));
    }
    output->push_back(left[left.size() - 2]);
    output->push_back(right.back());
    return *output;
}

Shape infer(const ops::Binary& /*op*/, const Shapes& inputs)
{
    if (const std::optional<Shape> output = broadcastShape(inputs[0], inputs[1]))
        return *output;
    throw InputError(translate("Shapes", "The shapes %1 and %2 do not fit together: "
                                         "counted from the end, their sizes must be equal or 1.")
                         .arg(shapeText(inputs[0]), shapeText(inputs[1])));
}

Shape infer(const ops::Recurrent& op, const Shapes& inputs)
{
    const Index units = inputs[2][0];
    return op.returnSequences ? Shape{inputs[0][0], inputs[0][1], units} : Shape{inputs[0][0], units};
}

Shape infer(const ops::ConvolutionalLstm& op, const Shapes& inputs)
{
    Shape output = inputs[0];
    output.back() /= 4;
    if (!op.returnSequences)
        output.erase(output.begin() + 1);
    return output;
}

Shape infer(const ops::Attention& /*op*/, const Shapes& inputs)
{
    const Shape& query = inputs[0];
    const Shape& key = inputs[1];
    const Shape& value = inputs[2];
    if (query[0] != key[0] || query[0] != value[0]) {
        throw InputError(translate("Shapes", "The shapes do not fit together: "
                                             "query, value and key have the batch sizes %1, %2 and %3.")
                             .arg(query[0], value[0], key[0]));
    }
    if (query[3] != key[3]) {
        throw InputError(translate("Shapes", "The shapes do not fit together: a query has size %1, but a key %2.")
                             .arg(query[3], key[3]));
    }
    if (key[1] != value[1]) {
        throw InputError(translate("Shapes", "The shapes do not fit together: "
                                             "there must be as many values (%1) as keys (%2).")
                             .arg(value[1], key[1]));
    }
    return {query[0], query[1], query[2], value[3]};
}

Shape infer(const ops::CachedAttention& /*op*/, const Shapes& inputs)
{
    const Shape& query = inputs[0];
    const Shape& key = inputs[1];
    if (key != inputs[2] || key != Shape{query[0], query[1], key[2], query[3]}) {
        throw InputError(translate("Shapes", "The shapes do not fit together: key and value must be alike, and differ "
                                             "from the query only in their heads. They are %1, %2 and %3.")
                             .arg(shapeText(query), shapeText(key), shapeText(inputs[2])));
    }
    if (query[2] % key[2] != 0) {
        throw InputError(translate("Shapes", "The number of key heads (%1) must divide that of the query heads (%2).")
                             .arg(key[2], query[2]));
    }
    return query;
}

Shape infer(const ops::Gather& /*op*/, const Shapes& inputs)
{
    Shape output = inputs[0];
    output.push_back(inputs[1][1]);
    return output;
}

Shape infer(const ops::Reduce& op, const Shapes& inputs)
{
    Shape output = inputs[0];
    std::ranges::fill(std::span(output).subspan(op.axes.first, op.axes.count), 1);
    return output;
}

Shape infer(const ops::Upsample& op, const Shapes& inputs)
{
    Shape output = inputs[0];
    for (std::size_t i = 0; i < op.factors.size(); ++i)
        output[i + 1] *= op.factors[i];
    return output;
}

Shape infer(const ops::Uniform& op, const Shapes& /*inputs*/)
{
    return op.shape;
}

Shape infer(const ops::Reshape& op, const Shapes& /*inputs*/)
{
    return op.shape;
}

Shape infer(const ops::Transpose& op, const Shapes& inputs)
{
    Shape output;
    for (const std::size_t axis : op.axes)
        output.push_back(inputs[0][axis]);
    return output;
}

Shape infer(const ops::Pad& op, const Shapes& inputs)
{
    Shape output = inputs[0];
    for (std::size_t axis = 0; axis < output.size(); ++axis) {
        output[axis] += op.before[axis] + op.after[axis];
        if (output[axis] < 1) {
            throw InputError(translate("Shapes", "Cropping by %1 leaves nothing of an axis of size %2.")
                                 .arg(-op.before[axis] - op.after[axis], inputs[0][axis]));
        }
    }
    return output;
}

Shape infer(const ops::Concatenate& op, const Shapes& inputs)
{
    Shape output = inputs[0];
    for (Shape other : std::span(inputs).subspan(1)) {
        const std::string text = shapeText(other);
        if (other.size() == output.size()) {
            output[op.axis] += other[op.axis];
            other[op.axis] = output[op.axis];
        }
        if (other != output) {
            throw InputError(translate("Shapes", "The shapes %1 and %2 do not fit together: "
                                                 "they may differ only along axis %3.")
                                 .arg(shapeText(inputs[0]), text, op.axis));
        }
    }
    return output;
}

template <typename ShapePreservingOp>
Shape infer(const ShapePreservingOp& /*op*/, const Shapes& inputs)
{
    return inputs[0];
}

} // namespace

Shape inferShape(const Op& op, const std::vector<Shape>& inputs)
{
    return std::visit([&](const auto& concrete) { return infer(concrete, inputs); }, op);
}

WindowAxis withSamePadding(WindowAxis axis, Index inputSize)
{
    const Index outputs = (inputSize + axis.stride - 1) / axis.stride;
    const Index padding = std::max<Index>(0, (outputs - 1) * axis.stride + axis.extent() - inputSize);
    axis.padBefore = padding / 2;
    axis.padAfter = padding - axis.padBefore;
    return axis;
}

} // namespace layerbench
