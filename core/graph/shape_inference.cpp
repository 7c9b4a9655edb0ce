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

Shape infer(const ops::MatMul& /*op*/, const Shapes& inputs)
{
    const std::span left(inputs[0]);
    const std::span right(inputs[1]);
    if (left.back() != right[right.size() - 2]) {
        throw InputError(translate("Shapes", "The shapes %1 and %2 do not fit together: "
                                             "the first has %3 columns, but the second has %4 rows.")
                             .arg(shapeText(left), shapeText(right), left.back(), right[right.size() - 2]));
    }
    std::optional<Shape> output = broadcastShape(left.first(left.size() - 2), right.first(right.size() - 2));
    if (!output) {
        throw InputError(translate("Shapes", "The shapes %1 and %2 do not fit together: their batch sizes differ.")
                             .arg(shapeText(left), shapeText(right)));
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
    if (key[1] != value[1]) {
        throw InputError(translate("Shapes", "The shapes do not fit together: there are %1 values, but %2 keys.")
                             .arg(value[1], key[1]));
    }
    return {query[0], query[1], query[2], value[3]};
}

Shape infer(const ops::Gather& /*op*/, const Shapes& inputs)
{
    Shape output = inputs[0];
    output.push_back(inputs[1][1]);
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
