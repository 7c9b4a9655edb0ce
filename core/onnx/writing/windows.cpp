/// Convolutions, pooling and resizing, which ONNX has for channels-first images.
#include "core/onnx/writing/op_writers.h"

namespace layerbench::writing {
namespace {

Shape eachAxis(const Window& window, Index WindowAxis::* field)
{
    Shape numbers;
    for (const WindowAxis& axis : window)
        numbers.push_back(axis.*field);
    return numbers;
}

Value asImage(Translation& model, const Value& x)
{
    return model.arranged(x, channelsFirst(x.rank()));
}

struct Slide
{
    TensorId input = 0;
    Window window;
};

/// Takes a ZeroPadding layer into the window after it, which is how PyTorch's layers pad.
Slide withZeroPadding(const Translation& model, Slide slide)
{
    const Node* maker = model.makerOf<ops::Pad>(slide.input);
    if (!maker)
        return slide;
    const auto& pad = std::get<ops::Pad>(maker->op);
    for (const Shape* margins : {&pad.before, &pad.after}) {
        if (margins->front() != 0 || margins->back() != 0 || std::ranges::min(*margins) < 0)
            return slide;
    }
    for (std::size_t i = 0; i < slide.window.size(); ++i) {
        slide.window[i].padBefore += pad.before[i + 1];
        slide.window[i].padAfter += pad.after[i + 1];
    }
    return {maker->inputs[0], slide.window};
}

bool isRectified(const Translation& model, TensorId tensor)
{
    const Node* maker = model.makerOf<ops::Unary>(tensor);
    const UnaryFunction function = maker ? std::get<ops::Unary>(maker->op).function : UnaryFunction::Identity;
    return function == UnaryFunction::Relu || function == UnaryFunction::Relu6;
}

/// The runtime's pooling takes only less padding than the window has taps.
bool padsLittle(const Window& window)
{
    return std::ranges::all_of(
        window, [](const WindowAxis& axis) { return std::max(axis.padBefore, axis.padAfter) < axis.size; });
}

/// Moves the window's padding into a node of its own.
Value withPaddingApart(Translation& model, const Value& x, Window& window, double number)
{
    ops::Pad margins{Shape(x.rank()), Shape(x.rank())};
    Value padded = x;
    for (std::size_t i = 0; i < window.size(); ++i) {
        padded.shape[i + 1] += window[i].padBefore + window[i].padAfter;
        std::swap(margins.before[i + 1], window[i].padBefore);
        std::swap(margins.after[i + 1], window[i].padAfter);
    }
    return padded.like(addPad(model, x, margins, number));
}

/// The runtime merges a Pad of zeros into the pooling after it, which then ignores them and gives other numbers. So
/// this Pad has a number that is too small to show.
Value pooledInput(Translation& model, const Step& step)
{
    const Node* maker = model.makerOf<ops::Pad>(step.node.inputs[0]);
    if (!maker)
        return asImage(model, step.inputs[0]);
    const auto& pad = std::get<ops::Pad>(maker->op);
    if (std::min(std::ranges::min(pad.before), std::ranges::min(pad.after)) < 0)
        return asImage(model, step.inputs[0]);
    const Value source = asImage(model, model.valueOf(maker->inputs[0]));
    return {addPad(model, source, pad, 1e-30), step.inputs[0].shape, source.layout};
}

Value addConvolution(Translation& model, const std::string& type, const Step& step, const Value& x, const Name& kernel,
                     const Attributes& attributes)
{
    Names operands{asImage(model, x).name, kernel};
    if (step.inputs.size() > 2)
        operands.push_back(model.plain(step.inputs[2], {step.shape.back()}));
    return step.result(model.add(type, operands, attributes), channelsFirst(x.rank()));
}

} // namespace

Attributes windowAttributes(const Window& window)
{
    Shape pads = eachAxis(window, &WindowAxis::padBefore);
    std::ranges::copy(eachAxis(window, &WindowAxis::padAfter), std::back_inserter(pads));
    Attributes attributes{{"kernel_shape", eachAxis(window, &WindowAxis::size)},
                          {"strides", eachAxis(window, &WindowAxis::stride)},
                          {"pads", pads}};
    if (const Shape dilations = eachAxis(window, &WindowAxis::dilation); std::ranges::max(dilations) > 1)
        attributes.push_back({"dilations", dilations});
    return attributes;
}

Name addKernel(Translation& model, const Value& kernel, const Window& window, Index rows, Index columns)
{
    Shape shape = eachAxis(window, &WindowAxis::size);
    shape.push_back(rows);
    shape.push_back(columns);
    Layout layout{window.size() + 1, window.size()};
    std::ranges::copy(plainLayout(window.size()), std::back_inserter(layout));
    return model.arranged(model.reshaped(kernel, shape), layout).name;
}

Value write(Translation& model, const ops::Convolution& op, const Step& step)
{
    const Slide slide = withZeroPadding(model, {step.node.inputs[0], op.window});
    if (slide.input != step.node.inputs[0])
        model.addOwner(model.makerOf<ops::Pad>(step.node.inputs[0])->name);
    const Value& x = model.valueOf(slide.input);
    Attributes attributes = windowAttributes(slide.window);
    attributes.push_back({"group", op.groups});
    const Name kernel = addKernel(model, step.inputs[1], op.window, x.shape.back() / op.groups, op.filters);
    return addConvolution(model, "Conv", step, x, kernel, attributes);
}

Value write(Translation& model, const ops::TransposedConvolution& op, const Step& step)
{
    Window window = op.window;
    Shape extraOutputs;
    for (WindowAxis& axis : window) {
        extraOutputs.push_back(std::max<Index>(-axis.padAfter, 0));
        axis.padAfter += extraOutputs.back();
    }
    Attributes attributes = windowAttributes(window);
    attributes.push_back({"output_padding", extraOutputs});
    const Value& x = step.inputs[0];
    const Name kernel = addKernel(model, step.inputs[1], window, op.filters, x.shape.back());
    return addConvolution(model, "ConvTranspose", step, x, kernel, attributes);
}

Value write(Translation& model, const ops::MaxPool& op, const Step& step)
{
    // After a ReLU, a zero never wins against an input, so it makes no difference that the window ignores its padding.
    const Slide merged = withZeroPadding(model, {step.node.inputs[0], op.window});
    const bool merges = isRectified(model, merged.input) && padsLittle(merged.window) &&
                        std::ranges::max(eachAxis(op.window, &WindowAxis::dilation)) == 1;
    Window window = merges ? merged.window : op.window;
    Value x = merges ? asImage(model, model.valueOf(merged.input)) : pooledInput(model, step);
    if (!padsLittle(window))
        x = withPaddingApart(model, x, window, std::numeric_limits<float>::lowest());
    return step.result(model.add("MaxPool", {x.name}, windowAttributes(window)), x.layout);
}

Value write(Translation& model, const ops::AveragePool& op, const Step& step)
{
    const Value x = pooledInput(model, step);
    return step.result(model.add("AveragePool", {x.name}, windowAttributes(op.window)), x.layout);
}

Value write(Translation& model, const ops::Upsample& op, const Step& step)
{
    const Value x = asImage(model, step.inputs[0]);
    std::vector<float> scales{1, 1};
    for (const Index factor : op.factors)
        scales.push_back(static_cast<float>(factor));
    const Attributes linear{{"mode", "linear"}, {"coordinate_transformation_mode", "half_pixel"}};
    const Attributes nearest{
        {"mode", "nearest"}, {"coordinate_transformation_mode", "asymmetric"}, {"nearest_mode", "floor"}};
    return step.result(model.add("Resize", {x.name, "", model.floats(scales)}, op.interpolates ? linear : nearest),
                       x.layout);
}

} // namespace layerbench::writing
