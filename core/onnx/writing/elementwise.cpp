/// Activations and arithmetic, which work in any layout.
#include "core/onnx/writing/op_writers.h"

#include <cmath>
#include <numbers>

namespace layerbench::writing {
namespace {

struct FunctionNode
{
    std::string type;
    Attributes attributes;
};

const FunctionNode& nodeOf(UnaryFunction function)
{
    using enum UnaryFunction;
    static const std::map<UnaryFunction, FunctionNode> nodes{
        {Relu, {"Relu"}},
        {LeakyRelu, {"LeakyRelu", {{"alpha", leakyReluSlope}}}},
        {Elu, {"Elu"}},
        {Selu, {"Selu"}},
        {Gelu, {"Gelu"}},
        {GeluTanh, {"Gelu", {{"approximate", "tanh"}}}},
        {Sigmoid, {"Sigmoid"}},
        {HardSigmoid, {"HardSigmoid", {{"alpha", 1.0 / 6}, {"beta", 0.5}}}},
        {HardSilu, {"HardSwish"}},
        {Softplus, {"Softplus"}},
        {Mish, {"Mish"}},
        {Tanh, {"Tanh"}},
        {Exp, {"Exp"}},
        {Log, {"Log"}},
        {Sqrt, {"Sqrt"}},
        {Abs, {"Abs"}},
        {Erf, {"Erf"}},
    };
    return nodes.at(function);
}

/// The runtime fuses these two only with the nodes in just this order.
Name addComposedGelu(Translation& model, const Name& x)
{
    const Name erf = model.add("Erf", {model.add("Div", {x, model.scalar(std::numbers::sqrt2)})});
    return addAffine(model, model.add("Mul", {x, addAffine(model, erf, 1, 1)}), 0.5, 0);
}

Name addComposedTanhGelu(Translation& model, const Name& x)
{
    const Name cubic = addAffine(model, model.add("Pow", {x, model.scalar(3)}), 0.044715, 0);
    const Name inner = addAffine(model, model.add("Add", {x, cubic}), std::sqrt(2 / std::numbers::pi), 0);
    const Name gate = addAffine(model, model.add("Tanh", {inner}), 1, 1);
    return model.add("Mul", {addAffine(model, x, 0.5, 0), gate});
}

Name addRectifier(Translation& model, const ops::Rectifier& op, const Name& x)
{
    const auto capped = [&](const Name& y) {
        return std::isinf(op.ceiling) ? y : model.add("Clip", {y, "", model.scalar(op.ceiling)});
    };
    if (op.threshold == 0 && op.slope == 0 && !std::isinf(op.ceiling))
        return model.add("Clip", {x, model.scalar(0), model.scalar(op.ceiling)});
    if (op.threshold == 0)
        return capped(model.add("LeakyRelu", {x}, {{"alpha", op.slope}}));
    if (op.slope == 0)
        return capped(model.add("ThresholdedRelu", {x}, {{"alpha", op.threshold}}));
    const Name isAbove = model.add("Greater", {x, model.scalar(op.threshold)});
    const Name below = addAffine(model, addAffine(model, x, 1, -op.threshold), op.slope, 0);
    return model.add("Where", {isAbove, capped(x), below});
}

} // namespace

Name addFunction(Translation& model, UnaryFunction function, const Name& x)
{
    using enum UnaryFunction;
    if (function == Identity)
        return x;
    if (function == Relu6)
        return addRectifier(model, {.ceiling = 6}, x);
    if (function == Silu)
        return model.add("Mul", {x, model.add("Sigmoid", {x})});
    if (function == Square)
        return model.add("Mul", {x, x});
    if (function == Gelu && model.opset() < geluOpset)
        return addComposedGelu(model, x);
    if (function == GeluTanh && model.opset() < geluOpset)
        return addComposedTanhGelu(model, x);
    return model.add(nodeOf(function).type, {x}, nodeOf(function).attributes);
}

Name addAffine(Translation& model, const Name& x, double factor, double offset)
{
    const Name scaled = factor == 1 ? x : model.add("Mul", {x, model.scalar(factor)});
    return offset == 0 ? scaled : model.add("Add", {scaled, model.scalar(offset)});
}

Value write(Translation& model, const ops::Unary& op, const Step& step)
{
    model.countAsOneKernel();
    return step.inputs[0].like(addFunction(model, op.function, step.inputs[0].name));
}

Value write(Translation& model, const ops::Affine& op, const Step& step)
{
    return step.inputs[0].like(addAffine(model, step.inputs[0].name, op.factor, op.offset));
}

Value write(Translation& model, const ops::Rectifier& op, const Step& step)
{
    return step.inputs[0].like(addRectifier(model, op, step.inputs[0].name));
}

Value write(Translation& model, const ops::Elu& op, const Step& step)
{
    return step.inputs[0].like(model.add("Elu", {step.inputs[0].name}, {{"alpha", op.alpha}}));
}

Value write(Translation& model, const ops::ParametricRelu& /*op*/, const Step& step)
{
    const Value& x = step.inputs[0];
    if (broadcastShape(x.shape, step.inputs[1].shape) != x.shape)
        throw InputError("The graph has slopes that do not broadcast to their input.");
    return x.like(model.add("PRelu", {x.name, model.aligned(step.inputs[1], x.layout)}));
}

Value write(Translation& model, const ops::Binary& op, const Step& step)
{
    if (const std::optional<Value> rotated = writeRotation(model, op, step))
        return *rotated;
    using enum BinaryFunction;
    static const std::map<BinaryFunction, std::string> types{{Add, "Add"},    {Subtract, "Sub"}, {Multiply, "Mul"},
                                                             {Divide, "Div"}, {Maximum, "Max"},  {Minimum, "Min"}};
    const Layout layout = model.commonLayout(step);
    const Names operands{model.aligned(step.inputs[0], layout), model.aligned(step.inputs[1], layout)};
    return step.result(model.add(types.at(op.function), operands), layout);
}

Value write(Translation& model, const ops::MaskRows& op, const Step& step)
{
    const Value& x = step.inputs[0];
    const Name distances = model.add("Abs", {addAffine(model, x.name, 1, -op.value)});
    const Name largest = model.add("ReduceMax", {distances, model.integers({positionOf(x.layout, x.rank() - 1)})});
    return x.like(model.add("Mul", {x.name, model.add("Sign", {largest})}));
}

} // namespace layerbench::writing
