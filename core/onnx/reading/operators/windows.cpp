/// Convolutions and pooling.
#include "core/graph/shape_inference.h"
#include "core/onnx/reading/draft/arithmetic.h"
#include "core/onnx/reading/draft/movement.h"
#include "core/onnx/reading/operators/call.h"

namespace layerbench::onnx_reading {
namespace {

/// With the padding that the attribute `pads` gives.
Window windowOf(Call& call, const Shape& kernelSizes)
{
    const std::size_t rank = call.shape().size() - 2;
    call.refuseIf(rank < 1 || rank > 3, "with other than one to three spatial axes");
    const Shape sizes = call.list("kernel_shape", kernelSizes);
    const Shape strides = call.list("strides", Shape(rank, 1));
    const Shape dilations = call.list("dilations", Shape(rank, 1));
    const Shape pads = call.list("pads", Shape(2 * rank));
    call.refuseIf(call.text("auto_pad", "NOTSET") != "NOTSET" && pads != Shape(2 * rank),
                  "with both pads and auto_pad");
    Window window;
    for (std::size_t i = 0; i < rank; ++i) {
        window.push_back(
            {sizes.at(i), strides.at(i), sizes[i] > 1 ? dilations.at(i) : 1, pads.at(i), pads.at(rank + i)});
        call.refuseIf(std::min(pads[i], pads[rank + i]) < 0, "with negative pads");
    }
    return window;
}

/// With the padding that `auto_pad` asks for, if it does.
Window slidingWindowOf(Call& call, const Shape& kernelSizes = {})
{
    Window window = windowOf(call, kernelSizes);
    const std::string padding = call.text("auto_pad", "NOTSET");
    for (std::size_t i = 0; i < window.size() && padding.starts_with("SAME"); ++i) {
        const Index size = call.shape()[i + 2];
        // Runtimes differ in whether they then skip elements at the start.
        call.refuseIf((size - 1) % window[i].stride > window[i].extent(),
                      "with auto_pad and strides beyond the window");
        window[i] = withSamePadding(window[i], size);
        if (padding == "SAME_LOWER")
            std::swap(window[i].padBefore, window[i].padAfter);
    }
    return window;
}

/// The window's padding becomes zeros in the images.
View withPaddingTakenOver(Draft& draft, const View& images, Window& window)
{
    Shape before(2);
    Shape after(2);
    for (WindowAxis& axis : window) {
        before.push_back(std::exchange(axis.padBefore, 0));
        after.push_back(std::exchange(axis.padAfter, 0));
    }
    return padded(draft, images, before, after);
}

/// The images are [batch, channels, space...], and so is the result.
View onImages(Draft& draft, const Op& op, const View& images, std::vector<TensorId> weights = {})
{
    const std::size_t last = images.rank() - 1;
    weights.insert(weights.begin(), dense(draft, withAxisMoved(images, 1, last)));
    return withAxisMoved(denseView(draft, draft.add(op, weights)), last, 1);
}

/// ONNX's kernels have two axes of channels and then the window. Ours have the window and then those two, swapped.
void giveConvolved(const Call& call, const Op& op, const View& images)
{
    Draft& draft = call.draft();
    const std::size_t last = images.rank() - 1;
    const View kernel = withAxisMoved(withAxisMoved(call.view(1), 1, last), 0, last);
    const View result = onImages(draft, op, images, {dense(draft, kernel)});
    if (!call.has(2)) {
        call.give(result);
        return;
    }
    View bias = call.view(2);
    // An exporter can give one bias to two convolutions. ONNX Runtime then reads as much of it as it needs.
    if (const Index filters = result.shape()[1]; call.shape(2).at(0) > filters)
        bias = sliced(draft, bias, 0, 0, filters);
    bias.axes.resize(last);
    call.give(combined(draft, ops::Binary{}, result, bias));
}

bool hasPaddingBeyondIt(const WindowAxis& axis)
{
    return std::max(axis.padBefore, axis.padAfter) >= axis.extent();
}

void readConvolution(Call& call)
{
    const Shape& kernel = call.shape(1);
    ops::Convolution op{slidingWindowOf(call, {kernel.begin() + 2, kernel.end()}), kernel[0], call.integer("group", 1)};
    const View images = std::ranges::any_of(op.window, hasPaddingBeyondIt)
                            ? withPaddingTakenOver(call.draft(), call.view(), op.window)
                            : call.view();
    giveConvolved(call, op, images);
}

void readTransposedConvolution(Call& call)
{
    const Shape& kernel = call.shape(1);
    call.refuseIf(call.integer("group", 1) != 1, "with groups");
    ops::TransposedConvolution op{windowOf(call, {kernel.begin() + 2, kernel.end()}), kernel[1]};
    const std::size_t rank = op.window.size();
    const Shape extras = call.list("output_padding", Shape(rank));
    const Shape wanted = call.list("output_shape");
    const std::string padding = call.text("auto_pad", "NOTSET");
    for (std::size_t i = 0; i < rank; ++i) {
        WindowAxis& axis = op.window[i];
        const Index size = call.shape()[i + 2];
        const Index whole = (size - 1) * axis.stride + axis.extent() + extras.at(i);
        if (!wanted.empty() || padding.starts_with("SAME")) {
            const Index trimmed = whole - (wanted.empty() ? size * axis.stride : wanted.at(wanted.size() - rank + i));
            call.refuseIf(trimmed < 0 && wanted.empty(), "with auto_pad and strides beyond the window");
            axis.padBefore = (std::max<Index>(trimmed, 0) + (padding == "SAME_UPPER" ? 0 : 1)) / 2;
            axis.padAfter = trimmed - axis.padBefore;
        }
        axis.padAfter -= extras[i];
        call.refuseIf(hasPaddingBeyondIt(axis) || -axis.padAfter >= axis.stride, "with padding beyond the window");
    }
    giveConvolved(call, op, call.view());
}

/// In ceil mode, pads the end for a last placement that begins before the padding. Tells whether there is one.
bool addOverhang(Call& call, const Shape& shape, const Window& given, Window& window)
{
    bool overhangs = false;
    for (std::size_t i = 0; i < window.size() && call.integer("ceil_mode", 0) != 0; ++i) {
        const WindowAxis& axis = given[i];
        const Index room = shape[i + 2] + axis.padBefore + axis.padAfter - axis.extent();
        const Index missing = (axis.stride - room % axis.stride) % axis.stride;
        if (missing > 0 && room + missing < shape[i + 2] + axis.padBefore) {
            window[i].padAfter += missing;
            overhangs = true;
        }
    }
    return overhangs;
}

bool alwaysTouchesInput(const WindowAxis& axis, Index size)
{
    Index start = -axis.padBefore;
    for (; start + axis.extent() <= size + axis.padAfter; start += axis.stride) {
        const Index firstInside = start < 0 ? (start % axis.dilation + axis.dilation) % axis.dilation : start;
        if (firstInside >= std::min(size, start + axis.extent()))
            return false;
    }
    return start > -axis.padBefore;
}

void readPooling(Call& call, bool averages)
{
    call.ignore({"storage_order"}); // of the indices
    const Window given = slidingWindowOf(call);
    const bool isDilated = std::ranges::any_of(given, [](const WindowAxis& axis) { return axis.dilation > 1; });
    const bool padsItself = call.text("auto_pad", "NOTSET") != "NOTSET";
    call.refuseIf(isDilated && averages, "with dilations");
    call.refuseIf(isDilated && padsItself, "with both dilations and auto_pad");

    Window window = given;
    const bool countsPadding = call.integer("count_include_pad", 0) != 0;
    // Where ONNX Runtime may count other padding than the specification does, it would call a right answer wrong.
    const bool isNew = call.opset() >= 19;
    const auto isPaddedOtherwise = [&](const WindowAxis& axis) {
        return axis.padBefore != given[0].padBefore || axis.padAfter != given[0].padBefore;
    };
    call.refuseIf(countsPadding && isNew && given.size() > 1 && std::ranges::any_of(given, isPaddedOtherwise),
                  "with count_include_pad and unequal pads");
    const View images = countsPadding ? withPaddingTakenOver(call.draft(), call.view(), window) : call.view();
    if (addOverhang(call, call.shape(), given, window)) {
        call.refuseIf(padsItself, "with both ceil_mode and auto_pad");
        call.refuseIf(countsPadding && !isNew, "with both ceil_mode and count_include_pad before opset 19");
    }
    for (std::size_t i = 0; i < window.size(); ++i)
        call.refuseIf(!alwaysTouchesInput(window[i], images.shape()[i + 2]), "with a window that misses the input");
    call.give(onImages(call.draft(), averages ? Op(ops::AveragePool{window}) : ops::MaxPool{window}, images));
}

} // namespace

Operators windowOperators()
{
    return {
        {"AveragePool", [](Call& call) { readPooling(call, true); }},
        {"Conv", readConvolution},
        {"ConvTranspose", readTransposedConvolution},
        {"MaxPool", [](Call& call) { readPooling(call, false); }},
    };
}

} // namespace layerbench::onnx_reading
