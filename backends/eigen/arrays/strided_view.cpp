#include "backends/eigen/arrays/strided_view.h"

#include "backends/eigen/arrays/chunks.h"

#include <array>

namespace layerbench::eigen {

StridedView::StridedView(const Shape& shape, const Shape& strides, Index offset)
    : m_offset(offset), m_size(elementCount(shape))
{
    for (std::size_t i = shape.size(); i-- > 0;) {
        if (shape[i] == 1)
            continue;
        if (!m_axes.empty() && strides[i] == m_axes.back().stride * m_axes.back().size)
            m_axes.back().size *= shape[i];
        else
            m_axes.push_back({shape[i], strides[i]});
    }
    if (m_axes.empty() || m_axes[0].stride > 1)
        m_axes.insert(m_axes.begin(), Axis());
    if (m_axes.size() == 1)
        m_axes.emplace_back();
}

Index StridedView::positionOf(Index element) const
{
    Index position = m_offset;
    for (std::size_t i = 0; element > 0; ++i) {
        position += element % m_axes[i].size * m_axes[i].stride;
        element /= m_axes[i].size;
    }
    return position;
}

template <typename Work>
[[gnu::flatten]] void StridedView::forEachRun(Range elements, const Work& work) const
{
    const Axis row = m_axes[0];
    const Axis next = m_axes[1];
    std::array<Index, maximumRank + 1> index{};
    Index rest = elements.first;
    for (std::size_t i = 0; rest > 0; ++i) {
        index[i] = rest % m_axes[i].size;
        rest /= m_axes[i].size;
    }
    Index skipped = index[0];
    Index rowsLeft = next.size - index[1];
    Index rowStart = positionOf(elements.first - skipped);
    for (Index done = 0; done < elements.count; skipped = 0, rowStart += next.stride, --rowsLeft) {
        if (rowsLeft == 0) {
            rowsLeft = next.size;
            rowStart -= next.size * next.stride;
            std::size_t i = 2;
            for (; ++index[i] == m_axes[i].size; ++i) {
                index[i] = 0;
                rowStart -= (m_axes[i].size - 1) * m_axes[i].stride;
            }
            rowStart += m_axes[i].stride;
        }
        const Index count = std::min(row.size - skipped, elements.count - done);
        work(done, rowStart + skipped * row.stride, count);
        done += count;
    }
}

float* StridedView::read(float* room, float* tensor, Range elements) const
{
    if (m_axes[0].stride == 1 && elements.first % m_axes[0].size + elements.count <= m_axes[0].size)
        return tensor + positionOf(elements.first);
    copyOut(room, tensor, elements);
    return room;
}

void StridedView::copyOut(float* dense, const float* tensor, Range elements) const
{
    if (m_axes[0].stride == 0)
        forEachRun(elements,
                   [=](Index done, Index at, Index count) { Array(dense + done, count).setConstant(tensor[at]); });
    else
        forEachRun(elements, [=](Index done, Index at, Index count) { copyRun(dense + done, tensor + at, count); });
}

void StridedView::copyIn(float* tensor, const float* dense, Range elements) const
{
    forEachRun(elements, [=](Index done, Index at, Index count) { copyRun(tensor + at, dense + done, count); });
}

void StridedView::addIn(float* tensor, float* dense, Range elements) const
{
    if (m_axes[0].stride == 0)
        forEachRun(elements,
                   [=](Index done, Index at, Index count) { tensor[at] += Array(dense + done, count).sum(); });
    else
        forEachRun(elements, [=](Index done, Index at, Index count) { addRun(tensor + at, dense + done, count); });
}

Shape denseStrides(const Shape& shape)
{
    return broadcastStrides(shape, shape);
}

} // namespace layerbench::eigen
