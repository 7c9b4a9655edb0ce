/// The ops that cut, join, pad and look up.
#include "core/onnx/reading/draft/arithmetic.h"
#include "core/onnx/reading/draft/movement.h"
#include "core/onnx/reading/operators/call.h"

namespace layerbench::onnx_reading {
namespace {

View pickedOrRefused(const Call& call, const View& view, std::size_t axis, const Shape& positions)
{
    call.refuseIf(positions.empty(), "with an empty result");
    const std::optional<View> result = picked(call.draft(), view, axis, positions);
    call.refuseIf(!result, "of many scattered positions");
    return *result;
}

Shape axesCountingUp(std::size_t count)
{
    const Axes axes = firstAxes(count);
    return {axes.begin(), axes.end()};
}

Shape slicePositions(Index size, Index start, Index end, Index step)
{
    const auto within = [&](Index bound, Index lowest) {
        return std::clamp(bound < 0 ? bound + size : bound, lowest, step > 0 ? size : size - 1);
    };
    Shape positions;
    const Index stop = within(end, step > 0 ? 0 : -1);
    for (Index position = within(start, 0); step > 0 ? position < stop : position > stop; position += step)
        positions.push_back(position);
    return positions;
}

void readSlice(Call& call)
{
    const Shape starts = call.listOrInput("starts", 1);
    const Shape ends = call.listOrInput("ends", 2);
    const Shape axes = call.listOrInput("axes", 3, axesCountingUp(starts.size()));
    const Shape steps = call.listOrInput("steps", 4, Shape(starts.size(), 1));
    View view = call.anyView();
    for (std::size_t i = 0; i < starts.size(); ++i) {
        const std::size_t axis = call.axisOf(axes.at(i), view.rank());
        call.refuseIf(steps.at(i) == 0, "with a step of zero");
        view = pickedOrRefused(call, view, axis, slicePositions(call.shape()[axis], starts[i], ends.at(i), steps[i]));
    }
    call.giveMoved(view);
}

void readSplit(Call& call)
{
    const std::size_t axis = call.axisOf(call.integer("axis", 0), call.shape().size());
    const Index whole = call.shape()[axis];
    const int parts = call.node().output_size();
    call.ignore({"num_outputs"});
    const Shape sizes = call.listOrInput("split", 1, Shape(parts, (whole + parts - 1) / parts));
    Index first = 0;
    for (int part = 0; part < parts; first += sizes.at(part++)) {
        const Index count = std::min(sizes.at(part), whole - first);
        call.refuseIf(call.wants(part) && count < 1, "with an empty result");
        if (call.wants(part))
            call.giveMoved(sliced(call.draft(), call.anyView(), axis, first, count), part);
    }
}

void readConcat(Call& call)
{
    std::vector<View> parts;
    for (int input = 0; input < call.inputCount(); ++input) {
        if (elementCount(call.shape(input)) > 0)
            parts.push_back(call.anyView(input));
    }
    call.refuseIf(parts.empty(), "with an empty result");
    call.giveMoved(concatenated(call.draft(), parts, call.axisOf(call.integer("axis", 0), parts[0].rank())));
}

/// The element that a position outside an axis shows.
Index borderPosition(const std::string& mode, Index position, Index size)
{
    if (mode == "edge" || size == 1)
        return std::clamp<Index>(position, 0, size - 1);
    const Index period = mode == "wrap" ? size : 2 * size - 2;
    const Index phase = (position % period + period) % period;
    return phase < size ? phase : period - phase;
}

/// The number at each position that padding adds, and zero at the others.
View borderOf(Draft& draft, const Shape& inner, const Shape& before, const Shape& after, double number)
{
    View isInside = scalarView(draft, 1);
    for (std::size_t axis = 0; axis < inner.size(); ++axis) {
        if (before[axis] <= 0 && after[axis] <= 0)
            continue;
        Shape shape(inner.size(), 1);
        shape[axis] = inner[axis] + before[axis] + after[axis];
        std::vector<float> line(shape[axis]);
        for (Index i = 0; i < shape[axis]; ++i)
            line[i] = i >= before[axis] && i < before[axis] + inner[axis] ? 1 : 0;
        isInside = combined(draft, BinaryFunction::Multiply, isInside, denseView(draft.addWeight(shape, line), shape));
    }
    std::vector<float> terms = draft[isInside.tensor].numbers();
    std::ranges::transform(terms, terms.begin(), [&](float inside) { return inside == 0 ? number : 0; });
    return isInside.of(draft.addWeight(draft[isInside.tensor].shape, std::move(terms)));
}

void readPad(Call& call)
{
    Draft& draft = call.draft();
    const Shape& shape = call.shape();
    const Shape pads = call.listOrInput("pads", 1);
    const Shape axes = call.listOrInput("axes", 3, axesCountingUp(shape.size()));
    Shape before(shape.size());
    Shape after(shape.size());
    for (std::size_t i = 0; i < axes.size(); ++i) {
        const std::size_t axis = call.axisOf(axes[i], shape.size());
        before[axis] = pads.at(i);
        after[axis] = pads.at(axes.size() + i);
        call.refuseIf(shape[axis] + before[axis] + after[axis] < 1, "with an empty result");
    }
    const double number = call.has(2) ? call.numbers(2, "constant_value").at(0) : call.real("value", 0);
    const std::string mode = call.text("mode", "constant");
    if (mode == "constant" && number == 0) {
        call.giveMoved(padded(draft, call.anyView(), before, after));
    } else if (mode == "constant") {
        call.give(combined(draft, BinaryFunction::Add, padded(draft, call.view(), before, after),
                           borderOf(draft, shape, before, after, number)));
    } else {
        View view = call.anyView();
        for (std::size_t axis = 0; axis < shape.size(); ++axis) {
            call.refuseIf(std::min(before[axis], after[axis]) < 0, "that both crops and repeats");
            Shape positions;
            for (Index position = -before[axis]; position < shape[axis] + after[axis]; ++position)
                positions.push_back(borderPosition(mode, position, shape[axis]));
            view = pickedOrRefused(call, view, axis, positions);
        }
        call.giveMoved(view);
    }
}

/// The axis gives way to those of the positions' shape.
View gathered(const Call& call, const View& view, std::size_t axis, const Shape& positions, const Shape& positionShape)
{
    Shape shape = view.shape();
    const auto place = shape.erase(shape.begin() + static_cast<std::ptrdiff_t>(axis));
    shape.insert(place, positionShape.begin(), positionShape.end());
    return reshaped(call.draft(), pickedOrRefused(call, view, axis, positions), shape);
}

/// Backends move no ids. So the rows are looked up in the input's own order, and then viewed as the ids are.
View lookedUp(const Call& call, std::size_t axis)
{
    Draft& draft = call.draft();
    const View ids = call.anyView(1);
    std::optional<DraftInput> input = draft[ids.tensor].input;
    call.refuseIf(!input, "with indices that are computed from an input");
    input->idCount = call.shape()[axis];
    const View rows = withAxisMoved(call.view(), axis, 0);
    const Index columns = elementCount(call.shape()) / input->idCount;
    const TensorId table = draft.reshaped(dense(draft, rows), {input->idCount, columns});

    View result = ids.of(draft.add(ops::Gather{}, {draft.addInput(*input), table}));
    for (std::vector<Run>& runs : result.axes)
        std::ranges::for_each(runs, [&](Run& run) { run.stride *= columns; });
    const View row = denseView(table, rows.shape());
    const auto middle = row.axes.begin() + 1 + static_cast<std::ptrdiff_t>(axis);
    result.axes.insert(result.axes.begin(), row.axes.begin() + 1, middle);
    result.axes.insert(result.axes.end(), middle, row.axes.end());
    return result;
}

void readGather(Call& call)
{
    const std::size_t axis = call.axisOf(call.integer("axis", 0), call.shape().size());
    if (!call.value(1).constant) {
        call.give(lookedUp(call, axis));
        return;
    }
    Shape positions = call.integers(1, "indices");
    for (Index& position : positions)
        position = static_cast<Index>(call.axisOf(position, call.shape()[axis]));
    call.giveMoved(gathered(call, call.anyView(), axis, positions, call.shape(1)));
}

void readGatherNd(Call& call)
{
    call.refuseIf(call.integer("batch_dims", 0) != 0, "with batch_dims");
    const Shape coordinates = call.integers(1, "indices");
    const Shape& shape = call.shape();
    const Index depth = call.shape(1).back();
    Shape positions(coordinates.size() / depth);
    for (Index i = 0; i < std::ssize(coordinates); ++i) {
        const Index size = shape.at(i % depth);
        positions[i / depth] = positions[i / depth] * size + static_cast<Index>(call.axisOf(coordinates[i], size));
    }
    Shape rows{elementCount(std::span(shape).first(depth))};
    rows.insert(rows.end(), shape.begin() + depth, shape.end());
    call.giveMoved(gathered(call, reshaped(call.draft(), call.anyView(), rows), 0, positions,
                            {call.shape(1).begin(), call.shape(1).end() - 1}));
}

} // namespace

Operators indexingOperators()
{
    return {
        {"Concat", readConcat}, {"Gather", readGather}, {"GatherND", readGatherNd},
        {"Pad", readPad},       {"Slice", readSlice},   {"Split", readSplit},
    };
}

} // namespace layerbench::onnx_reading
