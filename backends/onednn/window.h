/// A sliding window, in the lists that oneDNN's convolution and pooling take.
#pragma once

#include "core/graph/ops.h"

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

} // namespace layerbench::onednn
