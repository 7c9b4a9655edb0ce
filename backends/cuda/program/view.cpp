#include "backends/cuda/program/view.h"

#include <numeric>

namespace layerbench::cuda {

View::View(Array elements, Shape sizes) : array(elements), shape(std::move(sizes)), strides(shape.size())
{
    std::exclusive_scan(shape.rbegin(), shape.rend(), strides.rbegin(), Index{1}, std::multiplies());
}

View View::permuted(const std::vector<std::size_t>& axes) const
{
    View result = *this;
    for (std::size_t axis = 0; axis < axes.size() && array; ++axis) {
        result.shape[axis] = shape[axes[axis]];
        result.strides[axis] = strides[axes[axis]];
    }
    return result;
}

View View::withAxesSwapped(std::size_t first, std::size_t second) const
{
    std::vector<std::size_t> axes(std::max(first, second) + 1);
    std::iota(axes.begin(), axes.end(), 0);
    std::swap(axes[first], axes[second]);
    return permuted(axes);
}

View View::reversed(std::size_t axis) const
{
    if (!array)
        return {};
    View result = part(axis, shape[axis] - 1, shape[axis]);
    result.strides[axis] = -strides[axis];
    return result;
}

View View::part(std::size_t axis, Index first, Index count) const
{
    if (!array)
        return {};
    View result = *this;
    result.array = array + first * strides[axis];
    result.shape[axis] = count;
    return result;
}

View View::slice(std::size_t axis, Index position) const
{
    if (!array)
        return {};
    View result = part(axis, position, 1);
    for (Shape* numbers : {&result.shape, &result.strides})
        numbers->erase(numbers->begin() + static_cast<std::ptrdiff_t>(axis));
    return result;
}

Shape View::stridesIn(const Shape& target) const
{
    Shape steps(target.size());
    for (std::size_t fromEnd = 1; fromEnd <= std::min(shape.size(), target.size()) && array; ++fromEnd)
        steps[target.size() - fromEnd] = shape[shape.size() - fromEnd] == 1 ? 0 : strides[shape.size() - fromEnd];
    return steps;
}

View viewOf(const Tensor* tensor)
{
    if (!tensor)
        return {};
    return {{static_cast<const DeviceTensor*>(tensor)->storage->get(), tensor->dataType()}, tensor->shape()};
}

View viewAt(const std::vector<Tensor*>& tensors, std::size_t position)
{
    return viewOf(position < tensors.size() ? tensors[position] : nullptr);
}

Walk::Walk(const Shape& shape, const std::vector<Shape>& strides) : m_strides(strides.size())
{
    if (elementCount(shape) > maximumElementCount)
        throw unsupported(Message("An intermediate result of %1 has too many elements.").arg(shapeText(shape)));
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        if (shape[axis] == 1)
            continue;
        bool merges = !m_shape.empty();
        for (std::size_t i = 0; i < strides.size(); ++i)
            merges = merges && m_strides[i].back() == strides[i][axis] * shape[axis];
        if (!merges)
            m_shape.push_back(1);
        m_shape.back() *= shape[axis];
        for (std::size_t i = 0; i < strides.size(); ++i) {
            m_strides[i].resize(m_shape.size());
            m_strides[i].back() = strides[i][axis];
        }
    }
}

Axes Walk::axes() const
{
    return {static_cast<int>(m_shape.size()), perAxis(m_shape)};
}

Strided Walk::strided(std::size_t number, const Array& array) const
{
    return {array, perAxis(m_strides[number])};
}

void Walk::remove(std::size_t axis)
{
    const auto offset = static_cast<std::ptrdiff_t>(axis);
    m_shape.erase(m_shape.begin() + offset);
    for (Shape& steps : m_strides)
        steps.erase(steps.begin() + offset);
}

PerAxis perAxis(const Shape& numbers)
{
    PerAxis result{};
    for (std::size_t axis = 0; axis < numbers.size(); ++axis)
        result.at(axis) = static_cast<int>(numbers[numbers.size() - 1 - axis]);
    return result;
}

int widthFor(std::initializer_list<Array> arrays, const Shape& multiples, int width)
{
    const auto isAligned = [&](const Array& array) {
        return reinterpret_cast<std::uintptr_t>(array.data) % (width * bytesOf(array.type)) == 0;
    };
    const bool divides = std::ranges::all_of(multiples, [&](Index number) { return number % width == 0; });
    return divides && std::ranges::all_of(arrays, isAligned) ? width : 1;
}

} // namespace layerbench::cuda
