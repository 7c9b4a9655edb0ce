#include "core/graph/shape.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace layerbench {

Index elementCount(std::span<const Index> shape)
{
    return std::accumulate(shape.begin(), shape.end(), Index{1}, std::multiplies());
}

std::string shapeText(std::span<const Index> shape)
{
    std::string text;
    for (const Index size : shape)
        text.append(text.empty() ? "" : "x").append(std::to_string(size));
    return text;
}

std::optional<Shape> broadcastShape(std::span<const Index> left, std::span<const Index> right)
{
    if (left.size() < right.size())
        std::swap(left, right);
    Shape result(left.begin(), left.end());
    const std::size_t offset = left.size() - right.size();
    for (std::size_t axis = 0; axis < right.size(); ++axis) {
        Index& size = result[offset + axis];
        if (size != right[axis] && size != 1 && right[axis] != 1)
            return std::nullopt;
        size = std::max(size, right[axis]);
    }
    return result;
}

Shape broadcastStrides(std::span<const Index> shape, std::span<const Index> target)
{
    Shape strides(target.size(), 0);
    Index stride = 1;
    for (std::size_t fromEnd = 1; fromEnd <= shape.size(); ++fromEnd) {
        const Index size = shape[shape.size() - fromEnd];
        strides[target.size() - fromEnd] = size == 1 ? 0 : stride;
        stride *= size;
    }
    return strides;
}

Index stridedOffset(Index position, std::span<const Index> target, std::span<const Index> strides)
{
    Index offset = 0;
    for (std::size_t axis = target.size(); axis-- > 0;) {
        offset += position % target[axis] * strides[axis];
        position /= target[axis];
    }
    return offset;
}

} // namespace layerbench
