#include "core/onnx/writing/layout.h"

#include <algorithm>
#include <numeric>

namespace layerbench::writing {
namespace {

Layout withoutAxesOfOne(const Shape& shape, Layout layout)
{
    std::erase_if(layout, [&](std::size_t axis) { return shape[axis] == 1; });
    return layout;
}

/// Axes of size 1 can go anywhere, so they go where they make a familiar layout.
Layout withAxesOfOne(const Shape& shape, Layout layout)
{
    if (std::ranges::is_sorted(layout))
        return plainLayout(shape.size());
    if (layout == withoutAxesOfOne(shape, channelsFirst(shape.size())))
        return channelsFirst(shape.size());
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        if (shape[axis] == 1)
            layout.insert(layout.begin() + (axis == 0 ? 0 : positionOf(layout, axis - 1) + 1), axis);
    }
    return layout;
}

/// Neighbouring axes that a reshape turns into others.
struct Regrouping
{
    Layout from;
    Layout to;
};

std::vector<Regrouping> regroupings(const Shape& from, const Shape& to)
{
    std::vector<Regrouping> groups;
    Index taken = 1;
    Index made = 1;
    std::size_t next = 0;
    for (const std::size_t axis : withoutAxesOfOne(from, plainLayout(from.size()))) {
        if (taken == made)
            groups.emplace_back();
        groups.back().from.push_back(axis);
        for (taken *= from[axis]; made < taken; made *= to[next++]) {
            if (to.at(next) > 1)
                groups.back().to.push_back(next);
        }
    }
    return groups;
}

} // namespace

Layout plainLayout(std::size_t rank)
{
    Layout layout(rank);
    std::iota(layout.begin(), layout.end(), 0);
    return layout;
}

Layout layoutMoving(std::size_t rank, std::size_t axis, std::size_t position)
{
    Layout layout = plainLayout(rank);
    std::erase(layout, axis);
    layout.insert(layout.begin() + static_cast<std::ptrdiff_t>(position), axis);
    return layout;
}

Layout channelsFirst(std::size_t rank)
{
    return rank < 3 ? plainLayout(rank) : layoutMoving(rank, rank - 1, 1);
}

Layout inverseOf(const Layout& layout)
{
    Layout inverse(layout.size());
    for (std::size_t position = 0; position < layout.size(); ++position)
        inverse[layout[position]] = position;
    return inverse;
}

Index positionOf(const Layout& layout, std::size_t axis)
{
    return std::ranges::find(layout, axis) - layout.begin();
}

Shape positionsOf(const Layout& layout, ops::AxisRange axes)
{
    Shape positions;
    for (std::size_t axis = axes.first; axis < axes.first + axes.count; ++axis)
        positions.push_back(positionOf(layout, axis));
    std::ranges::sort(positions);
    return positions;
}

bool isSameOrder(const Shape& shape, const Layout& left, const Layout& right)
{
    return withoutAxesOfOne(shape, left) == withoutAxesOfOne(shape, right);
}

std::optional<Layout> layoutAfterReshape(const Shape& from, const Layout& layout, const Shape& to)
{
    if (from == to)
        return layout;
    const Layout before = withoutAxesOfOne(from, layout);
    std::vector<Regrouping> groups = regroupings(from, to);
    std::ranges::sort(groups, {}, [&](const Regrouping& group) { return positionOf(before, group.from.front()); });
    Layout needed;
    Layout after;
    for (const Regrouping& group : groups) {
        needed.insert(needed.end(), group.from.begin(), group.from.end());
        after.insert(after.end(), group.to.begin(), group.to.end());
    }
    return needed == before ? std::optional(withAxesOfOne(to, after)) : std::nullopt;
}

template <typename Element>
std::vector<Element> transposed(std::vector<Element> elements, const Shape& shape, const Layout& layout)
{
    const Layout moved = withoutAxesOfOne(shape, layout);
    if (std::ranges::is_sorted(moved))
        return elements;
    const Shape sizes = reordered(shape, moved);
    const Shape strides = reordered(broadcastStrides(shape, shape), moved);
    std::vector<Element> stored(elements.size());
    for (Index row = 0; row < std::ssize(stored); row += sizes.back()) {
        const Index first = stridedOffset(row, sizes, strides);
        for (Index i = 0; i < sizes.back(); ++i)
            stored[row + i] = elements[first + i * strides.back()];
    }
    return stored;
}

template std::vector<float> transposed(std::vector<float>, const Shape&, const Layout&);
template std::vector<std::int32_t> transposed(std::vector<std::int32_t>, const Shape&, const Layout&);

} // namespace layerbench::writing
