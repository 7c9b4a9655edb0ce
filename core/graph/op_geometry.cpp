#include "core/graph/op_geometry.h"

#include <algorithm>

namespace layerbench {

AxisSplit splitAround(const Shape& shape, ops::AxisRange axes)
{
    const std::span sizes(shape);
    return {elementCount(sizes.first(axes.first)), elementCount(sizes.subspan(axes.first, axes.count)),
            elementCount(sizes.subspan(axes.first + axes.count))};
}

ProductSizes linearSizes(const ops::Linear& op, const Shape& input, const Shape& kernel)
{
    const Index depth = elementCount(std::span(kernel).first(op.contractedAxes));
    return {elementCount(input) / depth, depth, elementCount(kernel) / depth};
}

MatMulSizes matMulSizes(const Shape& left, const Shape& right, const ops::MatMul& op)
{
    const auto leftBatch = std::span(left).first(left.size() - 2);
    const auto rightBatch = std::span(right).first(right.size() - 2);
    const Shape batch = broadcastShape(leftBatch, rightBatch).value();
    const std::size_t leftRows = left.size() - (op.transposesLeft ? 1 : 2);
    const std::size_t leftColumns = left.size() - (op.transposesLeft ? 2 : 1);
    return {{left[leftRows], left[leftColumns], right[right.size() - (op.transposesRight ? 2 : 1)]},
            batch,
            broadcastStrides(leftBatch, batch),
            broadcastStrides(rightBatch, batch)};
}

RecurrentSizes recurrentSizes(const Shape& input, const Shape& recurrentKernel)
{
    return {input[0], input[1], input[2], recurrentKernel[0]};
}

Index gateCount(ops::Recurrent::Cell cell)
{
    using enum ops::Recurrent::Cell;
    if (cell == Simple)
        return 1;
    return cell == Lstm ? 4 : 3;
}

AttentionSizes attentionSizes(const Shape& query, const Shape& value)
{
    return {query[0], query[1], value[1], query[2], query[3], value[3], value[2]};
}

AttentionSizes cachedAttentionSizes(const std::vector<Shape>& inputs)
{
    AttentionSizes sizes = attentionSizes(inputs[0], inputs[2]);
    sizes.keys += inputs.size() > 3 ? inputs[3][2] : 0;
    return sizes;
}

Index tapCount(const Window& window)
{
    Index count = 1;
    for (const WindowAxis& axis : window)
        count *= axis.size;
    return count;
}

double shareInside(const Window& window, const Shape& source, const Shape& placed)
{
    double share = 1;
    for (std::size_t i = 0; i < window.size(); ++i) {
        const WindowAxis& axis = window[i];
        const Index placements = placed[i + 1];
        const Index firstTap = std::max<Index>(0, (axis.padBefore - (placements - 1) * axis.stride) / axis.dilation);
        const Index lastTap = std::min(axis.size - 1, (source[i + 1] + axis.padBefore) / axis.dilation);
        double inside = 0;
        for (Index tap = firstTap; tap <= lastTap; ++tap) {
            const auto placementsBefore = [&](Index position) {
                const Index distance = position + axis.padBefore - tap * axis.dilation;
                return std::clamp<Index>((distance + axis.stride - 1) / axis.stride, 0, placements);
            };
            inside += static_cast<double>(placementsBefore(source[i + 1]) - placementsBefore(0));
        }
        share *= inside / static_cast<double>(placements * axis.size);
    }
    return share;
}

} // namespace layerbench
