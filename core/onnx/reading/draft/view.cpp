#include "core/onnx/reading/draft/view.h"

#include "core/protocol/failure.h"

#include <numeric>

namespace layerbench::onnx_reading {
namespace {

/// The view's elements in its order, each once.
TensorId withoutRepeatedRuns(Draft& draft, const View& view)
{
    std::vector<Run> runs = view.runs();
    std::erase_if(runs, [](const Run& run) { return run.stride == 0; });
    Axes order = firstAxes(runs.size());
    std::ranges::sort(order, std::greater<>(), [&](std::size_t run) { return runs[run].stride; });
    if (std::ranges::is_sorted(order))
        return view.tensor;
    Shape stored;
    for (const std::size_t run : order)
        stored.push_back(runs[run].size);
    return draft.add(ops::Transpose{inverseOf(order)}, {draft.reshaped(view.tensor, stored)});
}

} // namespace

Shape View::shape() const
{
    Shape sizes;
    for (const std::vector<Run>& axis : axes) {
        sizes.push_back(1);
        for (const Run& run : axis)
            sizes.back() *= run.size;
    }
    return sizes;
}

std::vector<Run> View::runs() const
{
    std::vector<Run> all;
    for (const std::vector<Run>& axis : axes)
        all.insert(all.end(), axis.begin(), axis.end());
    return all;
}

bool View::repeatsElements() const
{
    return std::ranges::any_of(runs(), [](const Run& run) { return run.stride == 0; });
}

View denseView(TensorId tensor, const Shape& shape)
{
    const Shape strides = broadcastStrides(shape, shape);
    View view{tensor, std::vector<std::vector<Run>>(shape.size())};
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        if (shape[axis] > 1)
            view.axes[axis].push_back({shape[axis], strides[axis]});
    }
    return view;
}

View denseView(const Draft& draft, TensorId tensor)
{
    return denseView(tensor, draft[tensor].shape);
}

View tracedView(const Draft& draft, TensorId tensor)
{
    if (const auto* transpose = draft.opOf<ops::Transpose>(tensor))
        return transposed(tracedView(draft, draft.operand(tensor)), transpose->axes);
    const TensorId source = draft.source(tensor);
    const Shape& shape = draft[tensor].shape;
    if (source == tensor)
        return denseView(tensor, shape);
    return reshapedInPlace(tracedView(draft, source), shape).value_or(denseView(source, shape));
}

Axes firstAxes(std::size_t count)
{
    Axes axes(count);
    std::iota(axes.begin(), axes.end(), 0);
    return axes;
}

Axes inverseOf(const Axes& axes)
{
    Axes inverse(axes.size());
    for (std::size_t i = 0; i < axes.size(); ++i)
        inverse.at(axes[i]) = i;
    return inverse;
}

View transposed(const View& view, const Axes& axes)
{
    View result{view.tensor};
    for (const std::size_t axis : axes)
        result.axes.push_back(view.axes.at(axis));
    return result;
}

View withAxisMoved(const View& view, std::size_t from, std::size_t to)
{
    Axes axes = firstAxes(view.rank());
    std::erase(axes, from);
    axes.insert(axes.begin() + static_cast<std::ptrdiff_t>(to), from);
    return transposed(view, axes);
}

View transposed(const View& view)
{
    return withAxisMoved(view, view.rank() - 1, view.rank() - 2);
}

View expanded(View view, const Shape& shape)
{
    if (broadcastShape(view.shape(), shape) != shape)
        throw unsupported(Message("%1 does not broadcast to %2.").arg(shapeText(view.shape()), shapeText(shape)));
    view.axes.insert(view.axes.begin(), shape.size() - view.rank(), {});
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        if (view.axes[axis].empty() && shape[axis] > 1)
            view.axes[axis].push_back({shape[axis], 0});
    }
    return view;
}

View unexpanded(View view)
{
    for (std::vector<Run>& axis : view.axes) {
        if (std::ranges::all_of(axis, [](const Run& run) { return run.stride == 0; }))
            axis.clear();
    }
    return view;
}

std::optional<View> reshapedInPlace(const View& view, const Shape& shape)
{
    std::deque<Run> runs;
    for (const Run& run : view.runs()) {
        if (!runs.empty() && runs.back().stride == run.size * run.stride)
            runs.back() = {runs.back().size * run.size, run.stride};
        else
            runs.push_back(run);
    }
    View result{view.tensor};
    for (Index missing : shape) {
        std::vector<Run>& axis = result.axes.emplace_back();
        for (; missing > 1; missing /= axis.back().size) {
            Run& run = runs.at(0);
            const Index taken = std::min(missing, run.size);
            if (std::max(missing, run.size) % taken != 0)
                return std::nullopt;
            run.size /= taken;
            axis.push_back({taken, run.stride * run.size});
            if (run.size == 1)
                runs.pop_front();
        }
    }
    return result;
}

View reshaped(Draft& draft, const View& view, const Shape& shape)
{
    const std::optional<View> inPlace = reshapedInPlace(view, shape);
    return inPlace ? *inPlace : denseView(draft.source(dense(draft, view)), shape);
}

TensorId dense(Draft& draft, const View& view)
{
    // Each run becomes an axis, and runs merge across the axes of a flat view.
    const View source = view.runs().size() > maximumRank ? *reshapedInPlace(view, {elementCount(view.shape())}) : view;
    TensorId tensor = withoutRepeatedRuns(draft, source);
    Shape stored;
    Shape repeats;
    for (const Run& run : source.runs()) {
        stored.push_back(run.stride == 0 ? 1 : run.size);
        repeats.push_back(run.stride == 0 ? run.size : 1);
    }
    // No op of ours only repeats elements, but a sum broadcasts.
    if (elementCount(repeats) > 1)
        tensor = draft.add(ops::Binary{}, {draft.reshaped(tensor, stored), draft.addFilled(repeats, 0)});
    return draft.reshaped(tensor, view.rank() == 0 ? Shape{1} : view.shape());
}

Axes memoryOrderOf(const View& view)
{
    Shape strides;
    Index stride = std::numeric_limits<Index>::max();
    for (const std::vector<Run>& axis : view.axes) {
        if (!axis.empty() && axis.front().stride > 0)
            stride = axis.front().stride;
        strides.push_back(stride);
    }
    Axes order = firstAxes(view.rank());
    std::ranges::stable_sort(order, std::greater<>(), [&](std::size_t axis) { return strides[axis]; });
    return order;
}

Arrangement::Arrangement(const View& view, std::size_t keptAxes) : m_rank(view.rank())
{
    View split;
    for (std::size_t axis = 0; axis + keptAxes < m_rank; ++axis) {
        if (view.axes[axis].empty())
            split.axes.emplace_back();
        for (const Run& run : view.axes[axis])
            split.axes.push_back({run});
        m_owners.resize(split.rank(), axis);
    }
    m_sizes = split.shape();
    m_order = memoryOrderOf(split);
    for (std::size_t axis = m_rank - keptAxes; axis < m_rank; ++axis) {
        m_order.push_back(m_sizes.size());
        m_sizes.push_back(view.shape()[axis]);
        m_owners.push_back(axis);
    }
}

View Arrangement::applied(Draft& draft, const View& view) const
{
    return transposed(reshaped(draft, view, m_sizes), m_order);
}

View Arrangement::undone(Draft& draft, const View& view) const
{
    const View split = transposed(view, inverseOf(m_order));
    const Shape sizes = split.shape();
    Shape shape(m_rank, 1);
    for (std::size_t i = 0; i < sizes.size(); ++i)
        shape[m_owners[i]] *= sizes[i];
    return reshaped(draft, split, shape);
}

Axes Arrangement::owners() const
{
    Axes owners;
    for (const std::size_t axis : m_order)
        owners.push_back(m_owners[axis]);
    return owners;
}

} // namespace layerbench::onnx_reading
