#include "core/onnx/reading/draft/movement.h"

#include "core/onnx/reading/draft/arithmetic.h"

namespace layerbench::onnx_reading {
namespace {

/// `count` positions that lie `step` apart are one column of a matrix with rows of that size.
View everyNth(Draft& draft, const View& view, std::size_t axis, Index first, Index count, Index step)
{
    Shape shape = view.shape();
    const Index start = std::clamp<Index>(shape[axis] - count * step, 0, first);
    Shape before(shape.size());
    Shape after(shape.size());
    before[axis] = -start;
    after[axis] = start + count * step - shape[axis];
    shape[axis] = count;
    Shape matrix = shape;
    matrix.insert(matrix.begin() + static_cast<std::ptrdiff_t>(axis) + 1, step);
    const View rows = reshaped(draft, padded(draft, view, before, after), matrix);
    return reshaped(draft, sliced(draft, rows, axis + 1, first - start, 1), shape);
}

View joinedAsTheyLie(Draft& draft, const std::vector<View>& parts, std::size_t axis)
{
    const Axes order = memoryOrderOf(std::ranges::max(parts, {}, [&](const View& part) {
        return std::tuple(!draft.isWeight(part.tensor), draft[part.tensor].depth, draft.size(part.tensor));
    }));
    std::vector<TensorId> operands;
    operands.reserve(parts.size());
    for (const View& part : parts)
        operands.push_back(dense(draft, transposed(part, order)));
    const Axes back = inverseOf(order);
    return transposed(denseView(draft, draft.add(ops::Concatenate{back[axis]}, operands)), back);
}

/// A constant that each example gets, such as a class token, would fit only the whole batch. So the one part that is
/// computed is padded, and a sum broadcasts the constants into the gaps. Nothing for other parts.
std::optional<View> withSharedConstants(Draft& draft, const std::vector<View>& parts, std::size_t axis)
{
    const auto isComputed = [&](const View& part) { return !draft.isWeight(part.tensor); };
    if (axis == 0 || parts[0].shape()[0] == 1 || std::ranges::count_if(parts, isComputed) != 1)
        return std::nullopt;
    std::vector<View> constants;
    Shape before(parts[0].rank());
    Shape after(parts[0].rank());
    Shape* side = &before;
    for (const View& part : parts) {
        Shape shape = part.shape();
        shape[0] = 1;
        if (isComputed(part)) {
            constants.push_back(denseView(draft, draft.addFilled(shape, 0)));
            side = &after;
            continue;
        }
        const View shared = unexpanded(withoutRepeats(draft, part, 0));
        if (!shared.axes[0].empty())
            return std::nullopt;
        constants.push_back(expanded(shared, shape));
        (*side)[axis] += shape[axis];
    }
    return combined(draft, BinaryFunction::Add, padded(draft, *std::ranges::find_if(parts, isComputed), before, after),
                    joinedAsTheyLie(draft, constants, axis));
}

} // namespace

View padded(Draft& draft, const View& view, const Shape& before, const Shape& after)
{
    const Shape none(view.rank());
    if (before == none && after == none)
        return view;
    const Axes order = memoryOrderOf(view);
    ops::Pad growth;
    ops::Pad cut;
    for (const std::size_t axis : order) {
        growth.before.push_back(std::max<Index>(before[axis], 0));
        growth.after.push_back(std::max<Index>(after[axis], 0));
        cut.before.push_back(std::min<Index>(before[axis], 0));
        cut.after.push_back(std::min<Index>(after[axis], 0));
    }
    const TensorId result = draft.add(cut, {draft.add(growth, {dense(draft, transposed(view, order))})});
    return transposed(denseView(draft, result), inverseOf(order));
}

View sliced(Draft& draft, const View& view, std::size_t axis, Index first, Index count)
{
    Shape before(view.rank());
    Shape after(view.rank());
    before[axis] = -first;
    after[axis] = first + count - view.shape()[axis];
    return padded(draft, view, before, after);
}

std::optional<View> picked(Draft& draft, const View& view, std::size_t axis, const Shape& positions)
{
    constexpr std::size_t mostParts = 32;
    const auto breaksStep = [](Index step) { return [step](Index left, Index right) { return right - left != step; }; };
    const Index step = positions.size() > 2 ? positions[1] - positions[0] : 1;
    if (step > 1 && std::ranges::adjacent_find(positions, breaksStep(step)) == positions.end())
        return everyNth(draft, view, axis, positions[0], std::ssize(positions), step);

    std::vector<View> parts;
    for (auto first = positions.begin(); first != positions.end();) {
        if (parts.size() == mostParts)
            return std::nullopt;
        const auto last = std::min(std::adjacent_find(first, positions.end(), breaksStep(1)), positions.end() - 1);
        parts.push_back(sliced(draft, view, axis, *first, last - first + 1));
        first = last + 1;
    }
    return concatenated(draft, parts, axis);
}

View concatenated(Draft& draft, const std::vector<View>& parts, std::size_t axis)
{
    if (parts.size() == 1)
        return parts[0];
    const std::optional<View> sum = withSharedConstants(draft, parts, axis);
    return sum ? *sum : joinedAsTheyLie(draft, parts, axis);
}

} // namespace layerbench::onnx_reading
