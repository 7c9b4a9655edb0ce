/// Memory as oneDNN sees it: a place and a layout.
#pragma once

#include "backends/runtime/engine/host_engine.h"

#include <oneapi/dnnl/dnnl.hpp>

namespace layerbench::onednn {

/// The default one stands for an operand that is absent.
using Layout = dnnl::memory::desc;

using Precision = dnnl::memory::data_type;

Precision precisionOf(DataType type);

Shape denseStrides(const Shape& shape);
Layout denseLayout(const Shape& shape, Precision precision);

/// It owns nothing. The default one stands for an operand that is absent, and so does all that is made from it.
struct View
{
    Layout layout;
    const HostBuffer* buffer = nullptr; ///< not an address, since that changes from call to call in eager mode
    Index offset = 0;
    std::function<Index(Index round)> shift; ///< how many elements further it lies in a round of Program::repeat()

    explicit operator bool() const { return buffer != nullptr; }
    Index position(Index round) const { return offset + (shift ? shift(round) : 0); }
    /// Only in single precision.
    float* data(Index round = 0) const { return buffer->data() + position(round); }
    bool startsAt(const View& other) const { return buffer == other.buffer && offset == other.offset; }
    Shape shape() const { return layout.get_dims(); }
    Index size() const { return elementCount(shape()); }
    Precision precision() const { return layout.get_data_type(); }
    Index elementBytes() const { return static_cast<Index>(dnnl::memory::data_type_size(precision())); }

    /// Layouts for the same elements. The second leaves the choice to a primitive.
    Layout dense() const { return denseLayout(shape(), precision()); }
    Layout any() const { return {shape(), precision(), dnnl::memory::format_tag::any}; }
    /// Dense and in single precision, as loops take everything, and primitives take statistics and some weights.
    Layout single() const { return *this ? denseLayout(shape(), Precision::f32) : Layout(); }

    View withLayout(const Layout& newLayout) const { return *this ? View{newLayout, buffer, offset, shift} : View{}; }
    View withStrides(const Shape& newShape, const Shape& strides) const;
    /// Of a dense view.
    View reshaped(const Shape& newShape) const { return withStrides(newShape, denseStrides(newShape)); }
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
