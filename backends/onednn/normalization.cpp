#include "backends/onednn/kernels.h"

namespace layerbench::onednn {
namespace {

using Flags = dnnl::normalization_flags;

/// Gamma and beta, or their gradients. Either may be absent.
struct Affine
{
    template <typename NormOp>
    Affine(const NormOp& op, const std::vector<Tensor*>& tensors, Index size)
        : gamma(denseView(op.scale ? tensors[1] : nullptr, {size})),
          beta(denseView(op.center ? tensors[op.scale ? 2 : 1] : nullptr, {size}))
    {
    }

    Flags flags() const { return (gamma ? Flags::use_scale : Flags::none) | (beta ? Flags::use_shift : Flags::none); }
    dnnl::prop_kind backwardKind() const
    {
        return gamma || beta ? dnnl::prop_kind::backward : dnnl::prop_kind::backward_data;
    }

    View gamma;
    View beta;
};

/// What the forward pass reads and the backward pass needs again.
struct Saved
{
    View input;
    Affine affine;
    View mean;
    View variance;

    Operands forward(const View& output) const
    {
        return {{DNNL_ARG_SRC, input}, {DNNL_ARG_SCALE, affine.gamma}, {DNNL_ARG_SHIFT, affine.beta},
                {DNNL_ARG_MEAN, mean}, {DNNL_ARG_VARIANCE, variance},  {DNNL_ARG_DST, output}};
    }

    Operands backward(const View& upstream, const View& inputGradient, const Affine& gradients) const
    {
        return {{DNNL_ARG_SRC, input},
                {DNNL_ARG_SCALE, affine.gamma},
                {DNNL_ARG_MEAN, mean},
                {DNNL_ARG_VARIANCE, variance},
                {DNNL_ARG_DIFF_DST, upstream},
                {DNNL_ARG_DIFF_SRC, inputGradient},
                {DNNL_ARG_DIFF_SCALE, gradients.gamma},
                {DNNL_ARG_DIFF_SHIFT, gradients.beta}};
    }
};

/// As an image, since the fast kernels take no other rank.
Layout channelLayout(const Shape& shape, std::size_t axis)
{
    const auto [outer, channels, inner] = splitAround(shape, {axis});
    if (inner > 1)
        return denseLayout({outer, channels, inner, 1});
    const Index batch = axis > 0 ? shape[0] : 1;
    return {{batch, channels, outer / batch, 1}, dnnl::memory::data_type::f32, dnnl::memory::format_tag::nhwc};
}

} // namespace

void plan(Program& program, const ops::BatchNorm& op, const KernelTensors& tensors)
{
    const Index channels = tensors.output->shape()[op.axis];
    const Layout layout = channelLayout(tensors.output->shape(), op.axis);
    const auto view = [&](const Tensor* tensor) { return View{layout, hostBuffer(*tensor).data()}; };
    const auto statistic = [&](std::size_t fromEnd) {
        return tensors.training() ? program.allocate(Shape{channels})
                                  : denseView(tensors.inputs[tensors.inputs.size() - fromEnd], {channels});
    };
    const Saved saved{view(tensors.inputs[0]), {op, tensors.inputs, channels}, statistic(2), statistic(1)};
    const Flags flags = saved.affine.flags() | (tensors.training() ? Flags::none : Flags::use_global_stats);
    const auto epsilon = static_cast<float>(op.epsilon);
    const dnnl::batch_normalization_forward::primitive_desc forward(program.engine(), forwardKind(tensors), layout,
                                                                    layout, epsilon, flags, attributes());
    program.add(forward, saved.forward(view(tensors.output)));
    if (!tensors.training())
        return;

    program.beginBackward();
    const dnnl::batch_normalization_backward::primitive_desc backward(
        program.engine(), saved.affine.backwardKind(), layout, layout, layout, epsilon, flags, forward, attributes());
    program.add(backward, saved.backward(view(tensors.outputGradient), view(tensors.inputGradients[0]),
                                         {op, tensors.inputGradients, channels}));
}

void plan(Program& program, const ops::AxisNorm& op, const KernelTensors& tensors)
{
    // oneDNN normalizes the last axis, and is fast only where that is contiguous: other axes are transposed to there.
    const AxisSplit split = splitAround(tensors.output->shape(), op.axes);
    const Layout layout = denseLayout({split.outer, split.inner, split.size});
    const auto view = [&](const Tensor* tensor) {
        return denseView(tensor, {split.outer, split.size, split.inner}).transposed();
    };
    const Layout statistics = denseLayout({split.outer, split.inner});
    const auto statistic = [&] { return tensors.training() ? program.allocate(statistics) : View{}; };
    const Saved saved{
        program.converted(view(tensors.inputs[0]), layout), {op, tensors.inputs, split.size}, statistic(), statistic()};
    const Flags flags = saved.affine.flags();
    const auto epsilon = static_cast<float>(op.epsilon);
    const dnnl::layer_normalization_forward::primitive_desc forward(program.engine(), forwardKind(tensors), layout,
                                                                    layout, statistics, epsilon, flags, attributes());
    const View output = program.staged(view(tensors.output), layout);
    program.add(forward, saved.forward(output));
    program.addCopy(output, view(tensors.output));
    if (!tensors.training())
        return;

    program.beginBackward();
    const dnnl::layer_normalization_backward::primitive_desc backward(program.engine(), saved.affine.backwardKind(),
                                                                      layout, layout, layout, statistics, epsilon,
                                                                      flags, forward, attributes());
    const View upstream = program.converted(view(tensors.outputGradient), layout);
    const View gradient = program.staged(view(tensors.inputGradients[0]), layout);
    program.add(backward, saved.backward(upstream, gradient, {op, tensors.inputGradients, split.size}));
    program.addCopy(gradient, view(tensors.inputGradients[0]));
}

} // namespace layerbench::onednn
