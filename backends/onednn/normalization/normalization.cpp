#include "backends/onednn/normalization/normalization.h"

#include "backends/onednn/arithmetic/element_loops.h"
#include "backends/onednn/program/kernels.h"
#include "backends/onednn/windows/convolution.h"

#include <cmath>
#include <numeric>

namespace layerbench::onednn {
namespace {

using Flags = dnnl::normalization_flags;

Flags flagsOf(const ScaleAndShift& weights)
{
    return (weights.gamma ? Flags::use_scale : Flags::none) | (weights.beta ? Flags::use_shift : Flags::none);
}

dnnl::prop_kind backwardKind(const ScaleAndShift& weights)
{
    return weights.gamma || weights.beta ? dnnl::prop_kind::backward : dnnl::prop_kind::backward_data;
}

/// The primitives take their weights and statistics in single precision, whatever the data is in.
View inSingle(Program& program, const View& weights, const KernelTensors& tensors)
{
    return weights ? program.convertedWeights(weights, weights.single(), changesOf(tensors, 1)) : weights;
}

template <typename NormOp>
ScaleAndShift weightsOf(Program& program, const NormOp& op, const KernelTensors& tensors, Index size)
{
    ScaleAndShift weights(op, tensors.inputs, size);
    weights.gamma = inSingle(program, weights.gamma, tensors);
    weights.beta = inSingle(program, weights.beta, tensors);
    return weights;
}

View allocateStatistics(Program& program, const Shape& shape)
{
    return program.allocate(denseLayout(shape, Precision::f32));
}

Operands forwardOperands(const Normalization& norm, const View& output, const Epilogue& epilogue)
{
    return epilogue.operandsFor(output, {{DNNL_ARG_SRC, norm.input.withLayout(output.layout)},
                                         {DNNL_ARG_SCALE, norm.weights.gamma},
                                         {DNNL_ARG_SHIFT, norm.weights.beta},
                                         {DNNL_ARG_MEAN, norm.mean},
                                         {DNNL_ARG_VARIANCE, norm.variance},
                                         {DNNL_ARG_DST, output}});
}

/// The primitives write the gradient of each weight that they read, also of one that is not trained.
void addBackward(Program& program, const dnnl::primitive_desc_base& description, const Normalization& norm,
                 const View& upstream, const View& inputGradient, const ScaleAndShift& gradients)
{
    const View gamma = program.staged(gradients.gamma, norm.weights.gamma.layout);
    const View beta = program.staged(gradients.beta, norm.weights.beta.layout);
    program.add(description, {{DNNL_ARG_SRC, norm.input},
                              {DNNL_ARG_SCALE, norm.weights.gamma},
                              {DNNL_ARG_MEAN, norm.mean},
                              {DNNL_ARG_VARIANCE, norm.variance},
                              {DNNL_ARG_DIFF_DST, upstream},
                              {DNNL_ARG_DIFF_SRC, program.staged(inputGradient, upstream.layout)},
                              {DNNL_ARG_DIFF_SCALE, gamma},
                              {DNNL_ARG_DIFF_SHIFT, beta}});
    program.addCopy(gamma, gradients.gamma);
    program.addCopy(beta, gradients.beta);
}

/// As an image, since the fast kernels take no other rank.
Layout channelLayout(const Tensor& tensor, std::size_t axis)
{
    const Shape& shape = tensor.shape();
    const Precision precision = precisionOf(tensor.dataType());
    const auto [outer, channels, inner] = splitAround(shape, {axis});
    if (inner > 1)
        return denseLayout({outer, channels, inner, 1}, precision);
    const Index batch = axis > 0 ? shape[0] : 1;
    return {{batch, channels, outer / batch, 1}, precision, dnnl::memory::format_tag::nhwc};
}

/// Whether the kernel is generated for this processor, and not a plain loop over the channels of one position.
bool isGenerated(const dnnl::primitive_desc_base& description)
{
    return description && std::string_view(description.impl_info_str()).find("jit") != std::string_view::npos;
}

/// With constant statistics and the channels last, this is a depthwise convolution with one tap. The primitive goes
/// over the whole tensor for each vector of channels instead, which takes three times as long once that has left the
/// cache.
void addFoldedBatchNorm(Program& program, const Normalization& norm, const View& output, const Epilogue& epilogue)
{
    const Index channels = norm.mean.size();
    std::vector<float> factors(channels);
    std::vector<float> offsets(channels);
    for (Index i = 0; i < channels; ++i) {
        factors[i] =
            (norm.weights.gamma ? norm.weights.gamma.data()[i] : 1) / std::sqrt(norm.variance.data()[i] + norm.epsilon);
        offsets[i] = (norm.weights.beta ? norm.weights.beta.data()[i] : 0) - norm.mean.data()[i] * factors[i];
    }
    const Index pixels = output.size() / channels;
    const Index width = std::gcd(pixels, Index{64});
    const Shape images{1, pixels / width, width, channels};
    program.markComposed();
    ConvolutionSteps<ConvolutionPrimitives> steps(
        program, Window(2), program.constant(program.dense({channels, 1, 1, 1, 1}), factors),
        program.constant(denseLayout({channels}, Precision::f32), offsets), Changes::Never);
    steps.addForward(dnnl::prop_kind::forward_inference, norm.input.reshaped(images).asImages(),
                     output.reshaped(images).asImages(), epilogue);
}

} // namespace

void plan(Program& program, const ops::BatchNorm& op, const KernelTensors& tensors, const Epilogue& epilogue)
{
    const AxisSplit split = splitAround(tensors.output->shape(), {op.axis});
    const Layout layout = channelLayout(*tensors.output, op.axis);
    const auto statistic = [&](std::size_t fromEnd) {
        if (tensors.training())
            return allocateStatistics(program, {split.size});
        return inSingle(program, denseView(tensors.inputs[tensors.inputs.size() - fromEnd], {split.size}), tensors);
    };
    const ScaleAndShift weights = weightsOf(program, op, tensors, split.size);
    const Flags flags = flagsOf(weights) | (tensors.training() ? Flags::none : Flags::use_global_stats);
    const auto epsilon = static_cast<float>(op.epsilon);
    const dnnl::batch_normalization_forward::primitive_desc forward(
        program.engine(), forwardKind(tensors), layout, layout, epsilon, flags, epilogue.attributesFor({layout}));
    const bool usesLoops = split.inner == 1 && isNarrow(split.size, tensors.output->size());
    const auto view = [&](const Tensor* tensor) {
        return denseView(tensor).withLayout(usesLoops ? program.dense({1, split.outer, split.size}) : layout);
    };
    const Normalization norm{view(tensors.inputs[0]), weights, statistic(2), statistic(1), epsilon};
    if (usesLoops) {
        program.requireSinglePrecision();
        epilogue.requireEmpty();
        if (tensors.training())
            addStatisticsLoops(program, norm);
        addNormalizingLoops(program, norm, view(tensors.output));
    } else if (tensors.isConstant(1) && split.inner == 1 && split.outer > 1 &&
               norm.input.size() >= loops::fewestSharedElements) {
        addFoldedBatchNorm(program, norm, view(tensors.output), epilogue);
    } else {
        program.add(forward, forwardOperands(norm, view(tensors.output), epilogue));
    }
    if (!tensors.training())
        return;

    program.beginBackward();
    const View upstream = view(tensors.outputGradient);
    const View gradient = view(tensors.inputGradients[0]);
    const ScaleAndShift gradients(op, tensors.inputGradients, split.size);
    if (usesLoops) {
        addNormalizationGradientLoops(program, norm, upstream, gradient, gradients);
        return;
    }
    addBackward(program,
                dnnl::batch_normalization_backward::primitive_desc(program.engine(), backwardKind(weights), layout,
                                                                   layout, layout, epsilon, flags, forward,
                                                                   attributes()),
                norm, upstream, gradient, gradients);
}

void plan(Program& program, const ops::GroupNorm& op, const KernelTensors& tensors, const Epilogue& epilogue)
{
    const Shape& whole = tensors.output->shape();
    const Index channels = whole.back();
    const Shape shape{whole[0], tensors.output->size() / whole[0] / channels, channels};
    const Shape statistics{whole[0], op.groups};
    const Normalization norm{denseView(tensors.inputs[0], shape), weightsOf(program, op, tensors, channels),
                             allocateStatistics(program, statistics), allocateStatistics(program, statistics),
                             static_cast<float>(op.epsilon)};
    const View output = denseView(tensors.output, shape);
    const View images = output.asImages();
    const dnnl::group_normalization_forward::primitive_desc forward(
        program.engine(), dnnl::prop_kind::forward_training, images.layout, images.layout, op.groups, norm.epsilon,
        flagsOf(norm.weights), epilogue.attributesFor(images), mayBeMissing);
    if (isGenerated(forward) && channels / op.groups >= fewestLanes) {
        program.add(forward, forwardOperands(norm, images, epilogue));
    } else {
        program.requireSinglePrecision();
        epilogue.requireEmpty();
        addStatisticsLoops(program, norm);
        addNormalizingLoops(program, norm, output);
    }
    if (!tensors.training())
        return;

    // oneDNN has only a reference kernel for this.
    program.requireSinglePrecision();
    program.beginBackward();
    addNormalizationGradientLoops(program, norm, denseView(tensors.outputGradient, shape),
                                  denseView(tensors.inputGradients[0], shape), {op, tensors.inputGradients, channels});
}

void plan(Program& program, const ops::AxisNorm& op, const KernelTensors& tensors, const Epilogue& epilogue)
{
    // oneDNN normalizes the last axis, and is fast only where that is contiguous: other axes are transposed to there.
    const AxisSplit split = splitAround(tensors.output->shape(), op.axes);
    if (split.inner > 1)
        epilogue.requireEmpty();
    const Layout layout = program.dense({split.outer, split.inner, split.size});
    const auto view = [&](const Tensor* tensor) {
        return denseView(tensor, {split.outer, split.size, split.inner}).transposed();
    };
    const bool centers = op.kind == ops::AxisNorm::Kind::Standard;
    const Layout statistics = denseLayout({split.outer, split.inner}, Precision::f32);
    const bool usesLoop = isNarrow(split.size, tensors.output->size());
    const auto statistic = [&](bool exists) {
        return exists && (tensors.training() || usesLoop) ? program.allocate(statistics) : View{};
    };
    Normalization norm{program.converted(view(tensors.inputs[0]), layout), weightsOf(program, op, tensors, split.size),
                       statistic(centers), statistic(true), static_cast<float>(op.epsilon)};
    if (op.kind == ops::AxisNorm::Kind::UnitLength) {
        // The length is the root mean square times the root of the size.
        norm.weights.gamma =
            program.filled(denseLayout({split.size}, Precision::f32), 1 / std::sqrt(static_cast<float>(split.size)));
        norm.epsilon /= static_cast<float>(split.size);
    }
    const Flags flags = flagsOf(norm.weights) | (centers ? Flags::none : Flags::rms_norm);
    const View output = program.staged(view(tensors.output), layout);
    const dnnl::layer_normalization_forward::primitive_desc forward(program.engine(), forwardKind(tensors), layout,
                                                                    layout, statistics, norm.epsilon, flags,
                                                                    epilogue.attributesFor(output));
    if (usesLoop) {
        epilogue.requireEmpty();
        addRowNormalizingLoop(program, norm, output);
    } else {
        program.add(forward, forwardOperands(norm, output, epilogue));
    }
    program.addCopy(output, view(tensors.output));
    if (!tensors.training())
        return;

    program.beginBackward();
    const View upstream = program.converted(view(tensors.outputGradient), layout);
    const View gradient = program.staged(view(tensors.inputGradients[0]), layout);
    const ScaleAndShift gradients(op, tensors.inputGradients, split.size);
    // With rms_norm, oneDNN 3.13 gets the input's gradient wrong.
    if (usesLoop || !centers) {
        addRowNormalizationGradientLoop(program, norm, upstream, gradient, gradients);
    } else {
        addBackward(program,
                    dnnl::layer_normalization_backward::primitive_desc(program.engine(), backwardKind(norm.weights),
                                                                       layout, layout, layout, statistics, norm.epsilon,
                                                                       flags, forward, attributes()),
                    norm, upstream, gradient, gradients);
    }
    program.addCopy(gradient, view(tensors.inputGradients[0]));
}

} // namespace layerbench::onednn
