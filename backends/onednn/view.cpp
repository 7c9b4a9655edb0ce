#include "backends/onednn/view.h"

#include "backends/runtime/host_engine.h"

#include <algorithm>

namespace layerbench::onednn {
namespace {

Shape denseStrides(const Shape& shape)
{
    Shape strides(shape.size());
    for (std::size_t axis = 0; axis < shape.size(); ++axis)
        strides[axis] = elementCount(std::span(shape).subspan(axis + 1));
    return strides;
}

} // namespace

Layout denseLayout(const Shape& shape)
{
    return stridedLayout(shape, denseStrides(shape));
}

Layout stridedLayout(const Shape& shape, const Shape& strides)
{
    return {shape, dnnl::memory::data_type::f32, strides};
}

Layout anyLayout(const Shape& shape)
{
    return {shape, dnnl::memory::data_type::f32, dnnl::memory::format_tag::any};
}

View View::withAxesSwapped(std::size_t first, std::size_t second) const
{
    Shape sizes = shape();
    Shape strides = layout.get_strides();
    std::swap(sizes[first], sizes[second]);
    std::swap(strides[first], strides[second]);
    return {stridedLayout(sizes, strides), data, advance};
}

View View::transposed() const
{
    const std::size_t rank = shape().size();
    return withAxesSwapped(rank - 2, rank - 1);
}

View View::slice(Index position) const
{
    const Shape sizes = shape();
    const Shape strides = layout.get_strides();
    return {stridedLayout({sizes.begin() + 1, sizes.end()}, {strides.begin() + 1, strides.end()}),
            data + position * strides[0], advance};
}

View View::slices() const
{
    View first = slice(0);
    first.advance = layout.get_strides()[0];
    return first;
}

View View::slicesBackwards() const
{
    View last = slice(shape()[0] - 1);
    last.advance = -layout.get_strides()[0];
    return last;
}

View denseView(const Tensor* tensor, const Shape& shape)
{
    return tensor ? View{denseLayout(shape), hostBuffer(*tensor).data()} : View{};
}

View imageView(const Tensor* tensor)
{
    if (!tensor)
        return {};
    Shape shape = tensor->shape();
    Shape strides = denseStrides(shape);
    std::rotate(shape.begin() + 1, shape.end() - 1, shape.end());
    std::rotate(strides.begin() + 1, strides.end() - 1, strides.end());
    return {stridedLayout(shape, strides), hostBuffer(*tensor).data()};
}

const Tensor* optionalAt(const std::vector<Tensor*>& tensors, std::size_t position)
{
    return position < tensors.size() ? tensors[position] : nullptr;
}

} // namespace layerbench::onednn
