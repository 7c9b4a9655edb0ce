/// The ops that only move elements.
#include "core/onnx/writing/op_writers.h"

namespace layerbench::writing {

Name addPad(Translation& model, const Value& x, const ops::Pad& margins, double number)
{
    Shape pads = reordered(margins.before, x.layout);
    std::ranges::copy(reordered(margins.after, x.layout), std::back_inserter(pads));
    return model.add("Pad", {x.name, model.integers(pads), model.scalar(number)});
}

Value write(Translation& model, const ops::Gather& /*op*/, const Step& step)
{
    const Value& ids = step.inputs[0];
    const Value& table = step.inputs[1];
    Layout layout = ids.layout;
    layout.push_back(layout.size());
    return step.result(model.add("Gather", {model.plain(table, table.shape), ids.name}), layout);
}

Value write(Translation& model, const ops::Reshape& op, const Step& step)
{
    return model.reshaped(step.inputs[0], op.shape);
}

/// It could be done by naming another layout, but then a Permute at the end of a model would time nothing.
Value write(Translation& model, const ops::Transpose& op, const Step& step)
{
    const Value& x = step.inputs[0];
    return model.arranged(step.result(x.name, reordered(inverseOf(op.axes), x.layout)), step.wanted);
}

Value write(Translation& model, const ops::Pad& op, const Step& step)
{
    const Value& x = step.inputs[0];
    if (elementCount(step.shape) >= elementCount(x.shape))
        return step.result(addPad(model, x, op, 0), x.layout);
    Shape starts;
    Shape ends;
    for (const std::size_t axis : x.layout) {
        starts.push_back(-op.before[axis]);
        ends.push_back(x.shape[axis] + op.after[axis]);
    }
    return step.result(model.add("Slice", {x.name, model.integers(starts), model.integers(ends)}), x.layout);
}

Value write(Translation& model, const ops::Concatenate& op, const Step& step)
{
    if (const std::optional<Value> both = writeBothDirections(model, op, step))
        return *both;
    const Layout layout = model.commonLayout(step);
    Names parts;
    for (const Value& input : step.inputs)
        parts.push_back(model.arranged(input, layout).name);
    return step.result(model.add("Concat", parts, {{"axis", positionOf(layout, op.axis)}}), layout);
}

Value write(Translation& model, const ops::Transfer& /*op*/, const Step& step)
{
    return step.inputs[0].like(model.add("Identity", {step.inputs[0].name}));
}

} // namespace layerbench::writing
