#include "backends/loops/shares.h"
#include "backends/onednn/arithmetic/element_loops.h"
#include "backends/onednn/program/kernels.h"
#include "backends/onednn/windows/window.h"

namespace layerbench::onednn {
namespace {

template <typename Count>
void repeatPixels(const float* __restrict input, float* __restrict output, Index pixels, Index factor, Count channels)
{
    for (Index copy = 0; copy < factor; ++copy) {
        for (Index pixel = 0; pixel < pixels; ++pixel) {
            for (Index i = 0; i < channels; ++i)
                output[(pixel * factor + copy) * channels + i] = input[pixel * channels + i];
        }
    }
}

/// Widens each line of the input once, and copies that to its other places.
void addRepeatingLoop(Program& program, Shape factors, const KernelTensors& tensors)
{
    factors.insert(factors.begin(), 3 - factors.size(), 1);
    const Shape shape = withSpatialRank(tensors.inputs[0]->shape(), 3);
    const Index lineSize = shape[3] * factors[2] * shape[4];
    program.addHostLoop([=, input = denseView(tensors.inputs[0]), output = denseView(tensors.output)](Index /*round*/) {
        const Index copies = factors[0] * factors[1];
        loops::forEachItem(shape[0] * shape[1] * shape[2], lineSize * copies, [&](Index line) {
            const auto place = [&](Index copy) {
                const Index plane = line / shape[2] * factors[0] + copy / factors[1];
                return output.data() +
                       ((plane * shape[2] + line % shape[2]) * factors[1] + copy % factors[1]) * lineSize;
            };
            float* first = place(0);
            withShortSizeKnown(shape[4], [&](auto channels) {
                repeatPixels(input.data() + line * shape[3] * channels, first, shape[3], factors[2], channels);
            });
            for (Index copy = 1; copy < copies; ++copy)
                std::copy_n(first, lineSize, place(copy));
        });
    });
}

/// The gradient of repeating is a sum over each block. Pooling has a fast kernel for that, and resampling has none.
bool addBlockSums(Program& program, const Shape& factors, const View& upstream, const View& gradient)
{
    const Shape zeros(factors.size());
    const Epilogue total = Epilogue().scale(static_cast<float>(elementCount(factors)));
    const dnnl::pooling_forward::primitive_desc pooling(
        program.engine(), dnnl::prop_kind::forward_inference, dnnl::algorithm::pooling_avg_include_padding,
        upstream.layout, gradient.layout, factors, factors, zeros, zeros, zeros, total.attributesFor(gradient));
    if (gradeOf(pooling) != Grade::Specialized)
        return false;
    program.markComposed();
    program.add(pooling, {{DNNL_ARG_SRC, upstream}, {DNNL_ARG_DST, gradient}});
    return true;
}

} // namespace

void plan(Program& program, const ops::Upsample& op, const KernelTensors& tensors)
{
    const auto algorithm = op.interpolates ? dnnl::algorithm::resampling_linear : dnnl::algorithm::resampling_nearest;
    const View input = imageView(tensors.inputs[0]);
    const View output = imageView(tensors.output);
    const dnnl::resampling_forward::primitive_desc forward(program.engine(), forwardKind(tensors), algorithm,
                                                           input.layout, output.layout, attributes());
    if (!op.interpolates && isNarrow(input.shape()[1], output.size()))
        addRepeatingLoop(program, op.factors, tensors);
    else
        program.add(forward, {{DNNL_ARG_SRC, input}, {DNNL_ARG_DST, output}});
    if (!tensors.training())
        return;

    program.beginBackward();
    const View upstream = imageView(tensors.outputGradient);
    const View gradient = imageView(tensors.inputGradients[0]);
    if (!op.interpolates && addBlockSums(program, op.factors, upstream, gradient))
        return;
    program.add(dnnl::resampling_backward::primitive_desc(program.engine(), algorithm, input.layout, output.layout,
                                                          forward, attributes()),
                {{DNNL_ARG_DIFF_DST, upstream}, {DNNL_ARG_DIFF_SRC, gradient}});
}

} // namespace layerbench::onednn
