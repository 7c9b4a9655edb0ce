#include "backends/onednn/program/view.h"

#include <algorithm>

namespace layerbench::onednn {
namespace {

/// Does the same to the sizes and to the strides.
template <typename Change>
View withAxesChanged(const View& view, Change change)
{
    if (!view)
        return {};
    Shape sizes = view.shape();
    Shape strides = view.layout.get_strides();
    change(sizes);
    change(strides);
    return view.withStrides(sizes, strides);
}

} // namespace

Precision precisionOf(DataType type)
{
    constexpr std::array precisions{Precision::f32, Precision::bf16, Precision::f16, Precision::f32, Precision::s32};
    return precisions.at(static_cast<std::size_t>(type));
}

Shape denseStrides(const Shape& shape)
{
    Shape strides(shape.size());
    for (std::size_t axis = 0; axis < shape.size(); ++axis)
        strides[axis] = elementCount(std::span(shape).subspan(axis + 1));
    return strides;
}

Layout denseLayout(const Shape& shape, Precision precision)
{
    return {shape, precision, denseStrides(shape)};
}

View View::withStrides(const Shape& newShape, const Shape& strides) const
{
    return *this ? withLayout({newShape, precision(), strides}) : View{};
}

View View::asImages() const
{
    return withAxesChanged(*this, [](Shape& axes) { std::rotate(axes.begin() + 1, axes.end() - 1, axes.end()); });
}

View View::withAxesSwapped(std::size_t first, std::size_t second) const
{
    return withAxesChanged(*this, [&](Shape& axes) { std::swap(axes[first], axes[second]); });
}

View View::transposed() const
{
    return withAxesChanged(*this, [](Shape& axes) { std::swap(axes[axes.size() - 2], axes.back()); });
}

View View::part(std::size_t axis, Index first, Index count) const
{
    if (!*this)
        return {};
    Shape sizes = shape();
    const Shape strides = layout.get_strides();
    sizes[axis] = count;
    return {{sizes, precision(), strides}, buffer, offset + first * strides[axis], shift};
}

View View::slice(Index position) const
{
    return withAxesChanged(part(0, position, 1), [](Shape& axes) { axes.erase(axes.begin()); });
}

View View::slices(bool backwards) const
{
    if (!*this)
        return {};
    View result = slice(0);
    result.shift = [backwards, last = shape()[0] - 1, stride = layout.get_strides()[0]](Index round) {
        return (backwards ? last - round : round) * stride;
    };
    return result;
}

View denseView(const Tensor* tensor, const Shape& shape)
{
    return tensor ? View{denseLayout(shape, precisionOf(tensor->dataType())), &hostBuffer(*tensor)} : View{};
}

View denseView(const Tensor* tensor)
{
    return tensor ? denseView(tensor, tensor->shape()) : View{};
}

View imageView(const Tensor* tensor)
{
    return denseView(tensor).asImages();
}

const Tensor* optionalAt(const std::vector<Tensor*>& tensors, std::size_t position)
{
    return position < tensors.size() ? tensors[position] : nullptr;
}

} // namespace layerbench::onednn
