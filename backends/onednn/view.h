/// Memory as oneDNN sees it: a place and a layout.
#pragma once

#include "backends/runtime/host_engine.h"

#include <oneapi/dnnl/dnnl.hpp>

namespace layerbench::onednn {

/// The default one stands for an operand that is absent.
using Layout = dnnl::memory::desc;

Shape denseStrides(const Shape& shape);
Layout denseLayout(const Shape& shape);
Layout stridedLayout(const Shape& shape, const Shape& strides);
/// Leaves the choice to the primitive.
Layout anyLayout(const Shape& shape);

/// It owns nothing. The default one stands for an operand that is absent, and so does all that is made from it.
struct View
{
    Layout layout;
    const HostBuffer* buffer = nullptr; ///< not an address, since that changes from call to call in eager mode
    Index offset = 0;
    std::function<Index(Index round)> shift; ///< how many elements further it lies in a round of Program::repeat()

    explicit operator bool() const { return buffer != nullptr; }
    float* data(Index round = 0) const { return buffer->data() + offset + (shift ? shift(round) : 0); }
    bool startsAt(const View& other) const { return buffer == other.buffer && offset == other.offset; }
    Shape shape() const { return layout.get_dims(); }
    Index size() const { return elementCount(shape()); }

    View withLayout(const Layout& newLayout) const { return *this ? View{newLayout, buffer, offset, shift} : View{}; }
    /// Of a dense view.
    View reshaped(const Shape& newShape) const { return withLayout(denseLayout(newShape)); }
    /// Of a dense [batch, space..., channels]: the axes [batch, channels, space...], which is oneDNN's order.
    View asImages() const;
    View withAxesSwapped(std::size_t first, std::size_t second) const;
    /// With the last two axes swapped.
    View transposed() const;
    /// Some neighbouring positions of one axis.
    View part(std::size_t axis, Index first, Index count) const;
    /// One position of the first axis, without that axis.
    View slice(Index position) const;
    /// The slices, one for each round of Program::repeat().
    View slices(bool backwards = false) const;
};

/// These give an absent view for a null tensor.
View denseView(const Tensor* tensor, const Shape& shape);
View denseView(const Tensor* tensor);
View imageView(const Tensor* tensor);

/// Null where the op has no such input, as with a bias that is left out.
const Tensor* optionalAt(const std::vector<Tensor*>& tensors, std::size_t position);

} // namespace layerbench::onednn
