#include "backends/onednn/broadcasting.h"

#include <algorithm>

namespace layerbench::onednn {

BroadcastShapes mergeAxes(Shape left, Shape right)
{
    const std::size_t rank = std::max(left.size(), right.size());
    left.insert(left.begin(), rank - left.size(), 1);
    right.insert(right.begin(), rank - right.size(), 1);

    BroadcastShapes merged{{1}, {1}, {1}};
    for (std::size_t axis = 0; axis < rank; ++axis) {
        const Index size = std::max(left[axis], right[axis]);
        const bool alike =
            (left[axis] == 1) == (merged.left.back() == 1) && (right[axis] == 1) == (merged.right.back() == 1);
        if (size > 1 && merged.output.back() > 1 && !alike) {
            for (Shape* shape : {&merged.left, &merged.right, &merged.output})
                shape->push_back(1);
        }
        merged.left.back() *= left[axis];
        merged.right.back() *= right[axis];
        merged.output.back() *= size;
    }
    return merged;
}

} // namespace layerbench::onednn
