/// The order in which a model stores the axes of one of our tensors.
#pragma once

#include "core/graph/ops.h"

namespace layerbench::writing {

/// Stored axis i is our axis [i].
using Layout = std::vector<std::size_t>;

Layout plainLayout(std::size_t rank);
/// The other axes keep their order.
Layout layoutMoving(std::size_t rank, std::size_t axis, std::size_t position);
Layout channelsFirst(std::size_t rank);
Layout inverseOf(const Layout& layout);

/// Where the layout stores our axis.
Index positionOf(const Layout& layout, std::size_t axis);
/// Ascending.
Shape positionsOf(const Layout& layout, ops::AxisRange axes);

/// What is given for each of our axes, in the stored order.
template <typename Item>
std::vector<Item> reordered(const std::vector<Item>& items, const Layout& layout)
{
    std::vector<Item> stored;
    stored.reserve(layout.size());
    for (const std::size_t axis : layout)
        stored.push_back(items[axis]);
    return stored;
}

/// Whether both put the elements in one order, because they differ only in axes of size 1.
bool isSameOrder(const Shape& shape, const Layout& left, const Layout& right);

/// The layout in which the same stored elements are the reshaped tensor. There is none if the reshape merges axes that
/// are not stored side by side.
std::optional<Layout> layoutAfterReshape(const Shape& from, const Layout& layout, const Shape& to);

/// The elements of a row-major tensor of `shape`, as the layout stores them.
template <typename Element>
std::vector<Element> transposed(std::vector<Element> elements, const Shape& shape, const Layout& layout);

} // namespace layerbench::writing
