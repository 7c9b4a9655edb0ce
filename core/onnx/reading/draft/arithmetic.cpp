#include "core/onnx/reading/draft/arithmetic.h"

#include "core/graph/op_geometry.h"

#include <cmath>

namespace layerbench::onnx_reading {
namespace {

/// Nothing where no finite factor and offset do the same.
std::optional<ops::Affine> affineOf(BinaryFunction function, double number, bool isOnTheLeft)
{
    using enum BinaryFunction;
    if (!std::isfinite(number))
        return std::nullopt;
    if (function == Add)
        return ops::Affine{1, number};
    if (function == Subtract)
        return isOnTheLeft ? ops::Affine{-1, number} : ops::Affine{1, -number};
    if (function == Multiply)
        return ops::Affine{number};
    if (function == Divide && !isOnTheLeft && std::isnormal(1 / static_cast<float>(number)))
        return ops::Affine{1 / number};
    return std::nullopt;
}

/// The runs of neighbouring axes of an arrangement that are parts of the given ones. Axes of size 1 count as either.
std::vector<ops::AxisRange> rangesOf(const Shape& shape, const Axes& owners, const Axes& axes)
{
    std::vector<ops::AxisRange> ranges;
    bool isOpen = false;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        if (shape[axis] == 1)
            continue;
        const bool isGiven = std::ranges::count(axes, owners[axis]) > 0;
        if (isGiven && isOpen)
            ranges.back().count = axis + 1 - ranges.back().first;
        else if (isGiven)
            ranges.push_back({axis});
        isOpen = isGiven;
    }
    return ranges;
}

/// Whether its columns are contiguous, so that a product had better take its transpose.
bool liesByColumns(const View& matrices)
{
    const std::vector<Run>& rows = matrices.axes[matrices.rank() - 2];
    return !rows.empty() && rows.back().stride == 1 && !matrices.axes.back().empty();
}

} // namespace

View mapped(Draft& draft, const Op& op, const View& view)
{
    return view.of(draft.add(op, {view.tensor}));
}

View mapped(Draft& draft, UnaryFunction function, const View& view)
{
    return mapped(draft, ops::Unary{function}, view);
}

View scalarView(Draft& draft, double number)
{
    return {draft.addFilled({1}, static_cast<float>(number))};
}

View withoutRepeats(Draft& draft, const View& view, std::size_t axis)
{
    const View stored = unexpanded(view);
    if (!draft.isWeight(view.tensor) || stored.axes[axis].empty())
        return view;
    Shape shape = stored.shape();
    const std::vector<float> numbers = draft[dense(draft, stored)].numbers();
    const auto [outer, size, inner] = splitAround(shape, {axis});
    std::vector<float> slice;
    for (auto first = numbers.begin(); first != numbers.end(); first += size * inner) {
        if (!std::equal(first + inner, first + size * inner, first))
            return view;
        slice.insert(slice.end(), first, first + inner);
    }
    shape[axis] = 1;
    return expanded(denseView(draft.addWeight(shape, std::move(slice)), shape), view.shape());
}

View withoutRepeats(Draft& draft, View view)
{
    for (std::size_t axis = 0; axis < view.rank(); ++axis)
        view = withoutRepeats(draft, view, axis);
    return view;
}

View combined(Draft& draft, const Op& op, const View& left, const View& right)
{
    const Shape shape = shapeOf(ops::Binary{}, {left.shape(), right.shape()});
    std::array views{expanded(left, shape), expanded(right, shape)};
    // A constant that an export has repeated for each example would fit no slice of the batch.
    if (shape.size() > 1)
        views = {withoutRepeats(draft, views[0], 0), withoutRepeats(draft, views[1], 0)};

    // The larger operand stays as it lies, or else the later one, which may be a product that takes this op over.
    const auto claimOf = [&](const View& view) {
        return std::tuple(!draft.isWeight(view.tensor), draft.size(view.tensor), draft[view.tensor].depth);
    };
    const std::size_t leading = claimOf(views[1]) > claimOf(views[0]) ? 1 : 0;
    const View leader = views[leading];
    const Arrangement arrangement(leader);
    for (View& view : views)
        view = arrangement.applied(draft, view);

    // It also keeps its own shape, since a reshape would end a chain of fused ops.
    const std::optional<View> fitted =
        leader.repeatsElements() ? std::nullopt : reshapedInPlace(views[1 - leading], draft[leader.tensor].shape);
    if (fitted && !unexpanded(*fitted).repeatsElements()) {
        std::vector operands(2, leader.tensor);
        operands[1 - leading] = dense(draft, unexpanded(*fitted));
        return leader.of(draft.add(op, operands));
    }
    const std::array stored{unexpanded(views[0]), unexpanded(views[1])};
    const TensorId result = draft.add(op, {dense(draft, stored[0]), dense(draft, stored[1])});
    const View resultView = denseView(result, *broadcastShape(stored[0].shape(), stored[1].shape()));
    return arrangement.undone(draft, expanded(resultView, views[0].shape()));
}

View combined(Draft& draft, BinaryFunction function, const View& left, const View& right)
{
    const Shape shape = shapeOf(ops::Binary{}, {left.shape(), right.shape()});
    for (const bool isOnTheLeft : {false, true}) {
        const std::optional<float> number = draft.scalarOf((isOnTheLeft ? left : right).tensor);
        if (const std::optional affine = number ? affineOf(function, *number, isOnTheLeft) : std::nullopt)
            return expanded(mapped(draft, *affine, isOnTheLeft ? right : left), shape);
    }
    return combined(draft, ops::Binary{function}, left, right);
}

View reduced(Draft& draft, Reduction reduction, const View& view, const Axes& axes)
{
    const Arrangement arrangement(view);
    const View arranged = arrangement.applied(draft, view);
    const std::vector<ops::AxisRange> ranges = rangesOf(arranged.shape(), arrangement.owners(), axes);
    if (ranges.empty())
        return view;
    TensorId tensor = dense(draft, arranged);
    for (const ops::AxisRange range : ranges)
        tensor = draft.add(ops::Reduce{reduction, range}, {tensor});
    return arrangement.undone(draft, denseView(draft, tensor));
}

View alongAxes(Draft& draft, const View& view, const Axes& axes, const std::function<Op(ops::AxisRange)>& opFor)
{
    const Arrangement arrangement(view);
    const View arranged = arrangement.applied(draft, view);
    const std::vector<ops::AxisRange> ranges = rangesOf(arranged.shape(), arrangement.owners(), axes);
    if (ranges.size() == 1)
        return arrangement.undone(draft, denseView(draft, draft.add(opFor(ranges[0]), {dense(draft, arranged)})));
    return denseView(draft, draft.add(opFor({axes.front(), axes.size()}), {dense(draft, view)}));
}

View multiplied(Draft& draft, const View& left, const View& right)
{
    if (right.rank() == 2 && draft.isWeight(right.tensor)) {
        const Arrangement rows(left, 1);
        const TensorId product =
            draft.add(ops::Linear{}, {dense(draft, rows.applied(draft, left)), dense(draft, right)});
        return rows.undone(draft, denseView(draft, product));
    }
    const ops::MatMul op{liesByColumns(left), liesByColumns(right)};
    return denseView(draft, draft.add(op, {dense(draft, op.transposesLeft ? transposed(left) : left),
                                           dense(draft, op.transposesRight ? transposed(right) : right)}));
}

} // namespace layerbench::onnx_reading
