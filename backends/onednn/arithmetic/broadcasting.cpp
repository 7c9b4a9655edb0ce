#include "backends/onednn/arithmetic/broadcasting.h"

#include <algorithm>

namespace layerbench::onednn {

std::vector<Shape> mergeAxes(std::vector<Shape> shapes)
{
    const std::size_t rank = std::ranges::max(shapes, {}, &Shape::size).size();
    Shape whole(rank, 1);
    for (Shape& shape : shapes) {
        shape.insert(shape.begin(), rank - shape.size(), 1);
        std::ranges::transform(whole, shape, whole.begin(), std::ranges::max);
    }
    shapes.push_back(whole);

    std::vector<Shape> merged(shapes.size(), Shape{1});
    for (std::size_t axis = 0; axis < rank; ++axis) {
        const bool alike = std::ranges::equal(shapes, merged, [&](const Shape& shape, const Shape& before) {
            return (shape[axis] == 1) == (before.back() == 1);
        });
        const bool startsAxis = whole[axis] > 1 && merged.back().back() > 1 && !alike;
        for (std::size_t number = 0; number < shapes.size(); ++number) {
            if (startsAxis)
                merged[number].push_back(1);
            merged[number].back() *= shapes[number][axis];
        }
    }
    return merged;
}

BroadcastShapes mergeAxes(const Shape& left, const Shape& right)
{
    const std::vector<Shape> merged = mergeAxes(std::vector{left, right});
    return {merged[0], merged[1], merged[2]};
}

} // namespace layerbench::onednn
