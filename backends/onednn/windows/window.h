/// A sliding window, in the lists that oneDNN's convolution and pooling take, and as our own loops go through it.
#pragma once

#include "core/graph/ops.h"

#include <algorithm>

namespace layerbench::onednn {

struct WindowLists
{
    explicit WindowLists(const Window& window)
    {
        for (const WindowAxis& axis : window) {
            sizes.push_back(axis.size);
            strides.push_back(axis.stride);
            gaps.push_back(axis.dilation - 1);
            padBefore.push_back(axis.padBefore);
            padAfter.push_back(axis.padAfter);
        }
    }

    Shape sizes;
    Shape strides;
    Shape gaps; ///< oneDNN's dilation: 0 for adjacent taps
    Shape padBefore;
    Shape padAfter;
};

/// The taps or the placements, from `first` up to `end`, that fall on the input.
struct Span
{
    Index first = 0;
    Index end = 0;
};

/// Of the `count` positions start + i * step, those that lie on an axis of `size`.
inline Span spanWithin(Index size, Index start, Index step, Index count)
{
    const auto stepsTo = [&](Index position) {
        return std::clamp<Index>((position - start + step - 1) / step, 0, count);
    };
    return {stepsTo(0), stepsTo(size)};
}

/// [batch, space..., channels] with further spatial axes of size 1 in front, up to `rank` of them.
inline Shape withSpatialRank(Shape shape, std::size_t rank)
{
    shape.insert(shape.begin() + 1, rank + 2 - shape.size(), 1);
    return shape;
}

inline Window withSpatialRank(Window window, std::size_t rank)
{
    window.insert(window.begin(), rank - window.size(), WindowAxis());
    return window;
}

} // namespace layerbench::onednn
