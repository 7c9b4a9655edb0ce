/// Memory as oneDNN sees it: an address and a layout.
#pragma once

#include "backends/runtime/engine.h"

#include <oneapi/dnnl/dnnl.hpp>

namespace layerbench::onednn {

/// The default one stands for an operand that is absent.
using Layout = dnnl::memory::desc;

Layout denseLayout(const Shape& shape);
Layout stridedLayout(const Shape& shape, const Shape& strides);
/// Leaves the choice to the primitive.
Layout anyLayout(const Shape& shape);

/// It owns nothing. The default one stands for an operand that is absent.
struct View
{
    Layout layout;
    float* data = nullptr;
    Index advance = 0; ///< how many elements further it lies in each round of Program::repeat()

    explicit operator bool() const { return data != nullptr; }
    Shape shape() const { return layout.get_dims(); }
    Index size() const { return elementCount(shape()); }

    /// Of a dense view.
    View reshaped(const Shape& newShape) const { return {denseLayout(newShape), data, advance}; }
    View withAxesSwapped(std::size_t first, std::size_t second) const;
    /// With the last two axes swapped.
    View transposed() const;
    /// One position of the first axis, without that axis.
    View slice(Index position) const;
    /// The slices, one for each round of Program::repeat().
    View slices() const;
    View slicesBackwards() const;
};

/// Both give an absent view for a null tensor.
View denseView(const Tensor* tensor, const Shape& shape);
/// Has the axes [batch, channels, space...], which is oneDNN's order whatever the layout.
View imageView(const Tensor* tensor);

/// Null where the op has no such input, as with a bias that is left out.
const Tensor* optionalAt(const std::vector<Tensor*>& tensors, std::size_t position);

} // namespace layerbench::onednn
