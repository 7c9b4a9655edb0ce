/// The norms, softmax and reductions.
#include "core/graph/op_geometry.h"
#include "core/onnx/writing/op_writers.h"
#include "core/onnx/writing/wanted_layouts.h"

namespace layerbench::writing {
namespace {

struct NormWeights
{
    Value gamma;
    Value beta;
};

/// ONNX's norms need both, so one that the op lacks is a constant that changes nothing.
template <typename Norm>
NormWeights normWeights(Translation& model, const Norm& op, const Step& step, const Shape& shape)
{
    const auto weight = [&](bool isGiven, std::size_t operand, double neutral) {
        return Value{isGiven ? model.plain(step.inputs[operand], shape) : model.filled(shape, neutral), shape,
                     plainLayout(shape.size())};
    };
    return {weight(op.scale, 1, 1), weight(op.center, op.scale ? 2 : 1, 0)};
}

Value addUnitLength(Translation& model, const ops::AxisNorm& op, const Value& x)
{
    // The runtime takes twice as long for ReduceSumSquare, ReduceL2 or LpNormalization.
    const Name squares =
        model.add("ReduceSum", {model.add("Mul", {x.name, x.name}), model.integers(positionsOf(x.layout, op.axes))});
    return x.like(model.add("Div", {x.name, model.add("Sqrt", {addAffine(model, squares, 1, op.epsilon)})}));
}

/// Over the last axes.
Name addRootMeanSquare(Translation& model, const ops::AxisNorm& op, const Name& x, const Name& gamma)
{
    const auto count = static_cast<Index>(op.axes.count);
    if (model.opset() >= transformerOpset)
        return model.add("RMSNormalization", {x, gamma}, {{"axis", -count}, {"epsilon", op.epsilon}});
    Shape axes;
    for (Index axis = -count; axis < 0; ++axis)
        axes.push_back(axis);
    const Name mean = model.add("ReduceMean", {model.add("Pow", {x, model.scalar(2)}), model.integers(axes)});
    const Name root = model.add("Sqrt", {addAffine(model, mean, 1, op.epsilon)});
    return model.add("Mul", {model.add("Div", {x, root}), gamma});
}

} // namespace

Value write(Translation& model, const ops::BatchNorm& op, const Step& step)
{
    Value x = step.inputs[0];
    const Shape channels{x.shape[op.axis]};
    const auto [gamma, beta] = normWeights(model, op, step, channels);
    const Name mean = model.plain(step.inputs[step.inputs.size() - 2], channels);
    const Name variance = model.plain(step.inputs.back(), channels);
    if (x.rank() > 1 && isSameOrder(x.shape, x.layout, layoutMoving(x.rank(), op.axis, 1)))
        x = model.arranged(x, layoutMoving(x.rank(), op.axis, 1));
    if (positionOf(x.layout, op.axis) == 1) {
        return x.like(model.add("BatchNormalization", {x.name, gamma.name, beta.name, mean, variance},
                                {{"epsilon", op.epsilon}}));
    }
    // ONNX's op takes only axis 1. A product and a sum cost less than the two Transposes that it would need.
    const Name factor = model.add("Div", {gamma.name, model.add("Sqrt", {addAffine(model, variance, 1, op.epsilon)})});
    const Name offset = model.add("Sub", {beta.name, model.add("Mul", {mean, factor})});
    Shape alongAxis = channels;
    alongAxis.resize(x.rank() - positionOf(x.layout, op.axis), 1);
    const Name scaled = model.add("Mul", {x.name, model.reshape(factor, channels, alongAxis)});
    return x.like(model.add("Add", {scaled, model.reshape(offset, channels, alongAxis)}));
}

Value write(Translation& model, const ops::AxisNorm& op, const Step& step)
{
    const Value& given = step.inputs[0];
    if (op.kind == ops::AxisNorm::Kind::UnitLength)
        return addUnitLength(model, op, given);

    // ONNX's norms take the last axes.
    const std::size_t end = op.axes.first + op.axes.count;
    Layout layout = given.layout;
    Shape sizes;
    for (std::size_t axis = op.axes.first; axis < end; ++axis) {
        std::erase(layout, axis);
        layout.push_back(axis);
        sizes.push_back(given.shape[axis]);
    }
    Value x = model.arranged(given, layout);
    const auto [gamma, beta] = normWeights(model, op, step, sizes);
    if (op.kind == ops::AxisNorm::Kind::RootMeanSquare) {
        x.name = addRootMeanSquare(model, op, x.name, gamma.name);
    } else {
        x.name = model.add("LayerNormalization",
                           op.center ? Names{x.name, gamma.name, beta.name} : Names{x.name, gamma.name},
                           {{"axis", -std::ssize(sizes)}, {"epsilon", op.epsilon}});
    }
    return end == x.rank() ? x : model.arranged(x, given.layout);
}

/// As PyTorch exports it. The runtime has no kernel of its own for ONNX's GroupNormalization.
Value write(Translation& model, const ops::GroupNorm& op, const Step& step)
{
    const Value x = model.arranged(step.inputs[0], channelsFirst(step.shape.size()));
    const auto [gamma, beta] = normWeights(model, op, step, {x.shape.back()});
    const Attributes epsilon{{"epsilon", op.epsilon}};
    if (op.groups == x.shape.back() && x.rank() > 2)
        return x.like(model.add("InstanceNormalization", {x.name, gamma.name, beta.name}, epsilon));

    const Shape byGroup{x.shape[0], op.groups, elementCount(x.shape) / x.shape[0] / op.groups};
    const Names operands{model.reshape(x.name, x.storedShape(), byGroup), model.filled({op.groups}, 1),
                         model.filled({op.groups}, 0)};
    Name result = model.reshape(model.add("InstanceNormalization", operands, epsilon), byGroup, x.storedShape());
    if (op.scale)
        result = model.add("Mul", {result, model.aligned(gamma, x.layout)});
    if (op.center)
        result = model.add("Add", {result, model.aligned(beta, x.layout)});
    return x.like(result);
}

Value write(Translation& model, const ops::Softmax& op, const Step& step)
{
    // ONNX's op takes one axis.
    Shape shape = step.shape;
    const auto first = shape.begin() + static_cast<std::ptrdiff_t>(op.axes.first);
    shape.insert(shape.erase(first, first + static_cast<std::ptrdiff_t>(op.axes.count)),
                 splitAround(step.shape, op.axes).size);
    const Value x = model.reshaped(step.inputs[0], shape);
    const Name result = model.add("Softmax", {x.name}, {{"axis", positionOf(x.layout, op.axes.first)}});
    return model.reshaped(x.like(result), step.shape);
}

Value write(Translation& model, const ops::Reduce& op, const Step& step)
{
    using enum Reduction;
    static const std::map<Reduction, std::string> types{
        {Sum, "ReduceSum"}, {Mean, "ReduceMean"}, {Maximum, "ReduceMax"}, {Minimum, "ReduceMin"}};
    const Value& x = step.inputs[0];
    if (isGlobalPooling(op, x.rank()) && x.layout == channelsFirst(x.rank()))
        return step.result(model.add(op.reduction == Mean ? "GlobalAveragePool" : "GlobalMaxPool", {x.name}), x.layout);
    return step.result(model.add(types.at(op.reduction), {x.name, model.integers(positionsOf(x.layout, op.axes))}),
                       x.layout);
}

} // namespace layerbench::writing
