/// The ops that only show the same elements in another way. They add nothing to the graph.
#include "core/onnx/reading/operators/call.h"

namespace layerbench::onnx_reading {
namespace {

Shape reshapeTargetOf(Call& call)
{
    Shape shape = call.integers(1, "shape");
    const bool copiesSizes = call.integer("allowzero", 0) == 0;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        if (shape[axis] == 0 && copiesSizes)
            shape[axis] = call.shape().at(axis);
    }
    if (const auto open = std::ranges::find(shape, -1); open != shape.end())
        *open = elementCount(call.shape()) / std::max<Index>(1, -elementCount(shape));
    call.refuseIf(elementCount(shape) != elementCount(call.shape()), "to another number of elements");
    return shape;
}

Shape flattenTargetOf(Call& call)
{
    const std::span shape(call.shape());
    const Index given = call.integer("axis", 1);
    const std::size_t axis = given == std::ssize(shape) ? shape.size() : call.axisOf(given, shape.size());
    return {elementCount(shape.first(axis)), elementCount(shape.subspan(axis))};
}

Shape squeezeTargetOf(Call& call)
{
    constexpr Index dropped = -1;
    Shape shape = call.shape();
    const Shape axes = call.listOrInput("axes", 1);
    for (const Index axis : axes) {
        call.refuseIf(std::abs(shape[call.axisOf(axis, shape.size())]) != 1, "of an axis whose size is not 1");
        shape[call.axisOf(axis, shape.size())] = dropped;
    }
    std::erase(shape, axes.empty() ? 1 : dropped);
    return shape;
}

Shape unsqueezeTargetOf(Call& call)
{
    Shape shape = call.shape();
    const Shape axes = call.listOrInput("axes", 1);
    std::set<std::size_t> ascending;
    for (const Index axis : axes)
        ascending.insert(call.axisOf(axis, shape.size() + axes.size()));
    call.refuseIf(ascending.size() != axes.size(), "with an axis that is named twice");
    for (const std::size_t axis : ascending)
        shape.insert(shape.begin() + static_cast<std::ptrdiff_t>(axis), 1);
    return shape;
}

void readReshaping(Call& call)
{
    call.giveMoved(reshaped(call.draft(), call.anyView(), newShapeOf(call).value()));
}

void readTranspose(Call& call)
{
    Axes axes = firstAxes(call.shape().size());
    std::ranges::reverse(axes);
    const Shape given = call.list("perm", {axes.begin(), axes.end()});
    call.refuseIf(!std::ranges::is_permutation(Axes(given.begin(), given.end()), axes), "with no permutation");
    call.giveMoved(transposed(call.anyView(), {given.begin(), given.end()}));
}

void readExpand(Call& call)
{
    const Shape sizes = call.integers(1, "shape");
    call.refuseIf(elementCount(sizes) == 0, "to an empty tensor");
    call.giveMoved(expanded(call.anyView(), broadcastShape(call.shape(), sizes).value()));
}

void readTile(Call& call)
{
    const Shape repeats = call.integers(1, "repeats");
    call.refuseIf(elementCount(repeats) == 0, "to an empty tensor");
    View view = call.anyView();
    for (std::size_t axis = 0; axis < view.rank(); ++axis) {
        if (repeats.at(axis) > 1)
            view.axes[axis].insert(view.axes[axis].begin(), {repeats[axis], 0});
    }
    call.giveMoved(view);
}

void giveRegrouped(const Call& call, const Shape& split, const Axes& axes, const Shape& merged)
{
    call.giveMoved(reshaped(call.draft(), transposed(reshaped(call.draft(), call.anyView(), split), axes), merged));
}

void readDepthToSpace(Call& call)
{
    const Shape& shape = call.shape();
    const Index block = call.integer("blocksize", 1);
    const Index channels = shape.at(1) / (block * block);
    const Shape merged{shape[0], channels, shape.at(2) * block, shape.at(3) * block};
    if (call.text("mode", "DCR") == "DCR")
        giveRegrouped(call, {shape[0], block, block, channels, shape[2], shape[3]}, {0, 3, 4, 1, 5, 2}, merged);
    else
        giveRegrouped(call, {shape[0], channels, block, block, shape[2], shape[3]}, {0, 1, 4, 2, 5, 3}, merged);
}

void readSpaceToDepth(Call& call)
{
    const Shape& shape = call.shape();
    const Index block = call.integer("blocksize", 1);
    const Index height = shape.at(2) / block;
    const Index width = shape.at(3) / block;
    giveRegrouped(call, {shape[0], shape[1], height, block, width, block}, {0, 3, 5, 1, 2, 4},
                  {shape[0], shape[1] * block * block, height, width});
}

} // namespace

std::optional<Shape> newShapeOf(Call& call)
{
    static const std::map<std::string, Shape (*)(Call&)> targets{{"Flatten", flattenTargetOf},
                                                                 {"Reshape", reshapeTargetOf},
                                                                 {"Squeeze", squeezeTargetOf},
                                                                 {"Unsqueeze", unsqueezeTargetOf}};
    const auto target = targets.find(call.node().op_type());
    return target == targets.end() ? std::nullopt : std::optional(target->second(call));
}

Operators shapeOperators()
{
    return {
        {"DepthToSpace", readDepthToSpace}, {"Expand", readExpand},
        {"Flatten", readReshaping},         {"Identity", [](Call& call) { call.give(call.value()); }},
        {"Reshape", readReshaping},         {"SpaceToDepth", readSpaceToDepth},
        {"Squeeze", readReshaping},         {"Tile", readTile},
        {"Transpose", readTranspose},       {"Unsqueeze", readReshaping},
    };
}

} // namespace layerbench::onnx_reading
