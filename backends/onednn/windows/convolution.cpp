#include "backends/onednn/windows/convolution.h"

#include "backends/onednn/arithmetic/element_loops.h"
#include "backends/onednn/arithmetic/steps.h"
#include "backends/onednn/program/kernels.h"

#include <algorithm>
#include <array>

namespace layerbench::onednn {
namespace {

/// Converting the images is on the clock, so it pays only where it leads to a better kind of implementation.
template <typename Describe>
auto chooseLayouts(const View& input, const View& output, Describe describe)
{
    auto channelsLast = describe(input.layout, output.layout);
    if (gradeOf(channelsLast) == Grade::Specialized)
        return channelsLast;
    auto chosen = describe(input.any(), output.any());
    return gradeOf(chosen) > gradeOf(channelsLast) ? chosen : channelsLast;
}

/// From so many channels on, the weights' gradient is faster as one matrix product than by the direct kernel for AVX2.
constexpr Index fewestChannelsForGemm = 128;

template <typename Primitive>
void preferGemmToAvx2(Primitive& description)
{
    if (!std::string_view(description.impl_info_str()).ends_with("jit:avx2"))
        return;
    while (gradeOf(description) != Grade::Gemm && description.next_impl()) {
    }
}

Layout inChannelBlocks(const View& images, Index block)
{
    using enum dnnl::memory::format_tag;
    const auto tags = block == 16 ? std::array{aBc16b, aBcd16b, aBcde16b} : std::array{aBc8b, aBcd8b, aBcde8b};
    return {images.shape(), images.precision(), tags.at(images.shape().size() - 3)};
}

/// `asKernel` gives the view of the kernel, or of its gradient.
template <typename Primitives, typename AsKernel>
void planConvolution(Program& program, const Window& window, const KernelTensors& tensors, const Epilogue& epilogue,
                     AsKernel asKernel)
{
    const Shape biasShape{tensors.output->shape().back()};
    const View input = imageView(tensors.inputs[0]);
    ConvolutionSteps<Primitives> steps(program, window, asKernel(tensors.inputs[1]),
                                       denseView(optionalAt(tensors.inputs, 2), biasShape), changesOf(tensors, 1));
    steps.addForward(forwardKind(tensors), input, imageView(tensors.output), epilogue);
    if (!tensors.training())
        return;

    program.beginBackward();
    const View upstream = imageView(tensors.outputGradient);
    steps.addInputGradient(upstream, imageView(tensors.inputGradients[0]));
    steps.addWeightGradients(input, upstream, asKernel(tensors.inputGradients[1]),
                             denseView(optionalAt(tensors.inputGradients, 2), biasShape));
}

} // namespace

View kernelView(const Tensor* kernel, const Window& window, Index filters, Index groups)
{
    if (!kernel)
        return {};
    const Index groupFilters = filters / groups;
    Index stride = kernel->size();
    Shape shape{groupFilters, kernel->size() / tapCount(window) / filters};
    Shape strides{1, filters};
    for (const WindowAxis& axis : window) {
        stride /= axis.size;
        shape.push_back(axis.size);
        strides.push_back(stride);
    }
    if (groups > 1) {
        shape.insert(shape.begin(), groups);
        strides.insert(strides.begin(), groupFilters);
    }
    return denseView(kernel).withStrides(shape, strides);
}

template <typename Primitives>
ConvolutionSteps<Primitives>::ConvolutionSteps(Program& program, const Window& window, View kernel, View bias,
                                               Changes changes)
    : m_program(program), m_window(window), m_kernel(std::move(kernel)), m_bias(std::move(bias)), m_changes(changes)
{
}

template <typename Primitives>
void ConvolutionSteps<Primitives>::addForward(dnnl::prop_kind kind, const View& input, const View& output,
                                              const Epilogue& epilogue)
{
    m_forward = chooseLayouts(input, output, [&](const Layout& source, const Layout& destination) {
        // The operands of post-ops, and what they add to, are in the output's own layout.
        return typename Primitives::Forward(m_program.engine(), kind, Primitives::algorithm, source, m_kernel.any(),
                                            m_bias.layout, epilogue.readsMemory() ? output.layout : destination,
                                            m_window.strides, m_window.gaps, m_window.padBefore, m_window.padAfter,
                                            epilogue.attributesFor(output));
    });
    const View result = m_program.staged(output, m_forward.dst_desc());
    const Operands operands{
        {DNNL_ARG_SRC, m_program.converted(input, m_forward.src_desc())},
        {DNNL_ARG_WEIGHTS, m_program.convertedWeights(m_kernel, m_forward.weights_desc(), m_changes)},
        {DNNL_ARG_BIAS, m_bias},
        {DNNL_ARG_DST, result}};
    m_program.add(m_forward, epilogue.operandsFor(output, operands));
    m_program.addCopy(result, output);
}

template <typename Primitives>
void ConvolutionSteps<Primitives>::addInputGradient(const View& upstream, const View& gradient)
{
    if (!gradient)
        return;
    const auto backward = chooseLayouts(gradient, upstream, [&](const Layout& source, const Layout& destination) {
        return typename Primitives::BackwardData(m_program.engine(), Primitives::algorithm, source, m_kernel.any(),
                                                 destination, m_window.strides, m_window.gaps, m_window.padBefore,
                                                 m_window.padAfter, m_forward, attributes());
    });
    const View result = m_program.staged(gradient, backward.diff_src_desc());
    m_program.add(backward,
                  {{DNNL_ARG_DIFF_DST, convertedUpstream(upstream, backward.diff_dst_desc())},
                   {DNNL_ARG_WEIGHTS, m_program.convertedWeights(m_kernel, backward.weights_desc(), m_changes)},
                   {DNNL_ARG_DIFF_SRC, result}});
    m_program.addCopy(result, gradient);
}

template <typename Primitives>
void ConvolutionSteps<Primitives>::addWeightGradients(const View& input, const View& upstream,
                                                      const View& kernelGradient, const View& biasGradient)
{
    if (!kernelGradient)
        return;
    const Index channels = input.shape()[1];
    const Index filters = upstream.shape()[1];
    // In bf16, version 3.13 reads memory that it has not written where the larger image is narrower than the stride.
    if (std::max(input.shape().back(), upstream.shape().back()) < m_window.strides.back())
        m_program.requireSinglePrecision();
    // With so few channels, the primitives take longer over the bias than over the kernel.
    const bool sumsBias = biasGradient && isNarrow(channels, upstream.size());
    if (sumsBias) {
        m_program.markComposed();
        addSum(m_program, upstream.reshaped({upstream.size() / filters, filters}), biasGradient);
    }
    const Layout bias = sumsBias ? Layout() : m_bias.layout;
    auto backward = describeWeightGradients(input, upstream, bias);
    if (m_kernel.shape().size() == input.shape().size() && channels >= fewestChannelsForGemm)
        preferGemmToAvx2(backward);
    const View result = m_program.staged(kernelGradient, backward.diff_weights_desc());
    m_program.add(backward, {{DNNL_ARG_SRC, m_program.converted(input, backward.src_desc())},
                             {DNNL_ARG_DIFF_DST, convertedUpstream(upstream, backward.diff_dst_desc())},
                             {DNNL_ARG_DIFF_WEIGHTS, result},
                             {DNNL_ARG_DIFF_BIAS, m_program.staged(biasGradient, bias)}});
    m_program.addCopy(result, kernelGradient);
}

template <typename Primitives>
Grade ConvolutionSteps<Primitives>::weightGradientGrade(const View& input, const View& upstream) const
{
    return gradeOf(describeWeightGradients(input, upstream, m_bias.layout));
}

template <typename Primitives>
typename Primitives::BackwardWeights
ConvolutionSteps<Primitives>::describeWeightGradients(const View& input, const View& upstream, const Layout& bias) const
{
    const auto describe = [&](const Layout& source, const Layout& destination) {
        return typename Primitives::BackwardWeights(m_program.engine(), Primitives::algorithm, source, m_kernel.any(),
                                                    bias, destination, m_window.strides, m_window.gaps,
                                                    m_window.padBefore, m_window.padAfter, m_forward, attributes());
    };
    auto chosen = chooseLayouts(input, upstream, describe);
    // In version 3.13, the strided 1x1 kernels write past their scratch memory where the larger image has its channels
    // last, and fewer of them than a vector holds.
    const std::string_view name = chosen.impl_info_str();
    const Index block = name.find("avx512") == std::string_view::npos ? 8 : 16;
    const View& larger = std::is_same_v<Primitives, ConvolutionPrimitives> ? input : upstream;
    if (name.find("1x1") != std::string_view::npos && std::ranges::max(m_window.strides) > 1 &&
        larger.shape()[1] < block)
        return describe(inChannelBlocks(input, block), inChannelBlocks(upstream, block));
    return chosen;
}

/// Converted once where both gradients need it in the same layout.
template <typename Primitives>
View ConvolutionSteps<Primitives>::convertedUpstream(const View& upstream, const Layout& layout)
{
    if (m_program.isRepeating())
        return m_program.converted(upstream, layout);
    if (m_convertedUpstream.layout != layout)
        m_convertedUpstream = m_program.converted(upstream, layout);
    return m_convertedUpstream;
}

template class ConvolutionSteps<ConvolutionPrimitives>;

void plan(Program& program, const ops::Convolution& op, const KernelTensors& tensors, const Epilogue& epilogue)
{
    if (op.groups > 1 && op.groups == tensors.inputs[0]->shape().back() && op.window.size() <= 2) {
        planDepthwise(program, op, tensors, epilogue);
        return;
    }
    planConvolution<ConvolutionPrimitives>(program, op.window, tensors, epilogue, [&](const Tensor* kernel) {
        return kernelView(kernel, op.window, op.filters, op.groups);
    });
}

void plan(Program& program, const ops::TransposedConvolution& op, const KernelTensors& tensors,
          const Epilogue& epilogue)
{
    planConvolution<DeconvolutionPrimitives>(program, op.window, tensors, epilogue, [&](const Tensor* kernel) {
        return kernelView(kernel, op.window, tensors.inputs[0]->shape().back()).withAxesSwapped(0, 1);
    });
}

} // namespace layerbench::onednn
