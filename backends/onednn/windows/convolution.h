/// The three primitives of a convolution, or of a transposed one, on images in oneDNN's order of axes.
#pragma once

#include "backends/onednn/program/program.h"
#include "backends/onednn/windows/window.h"

namespace layerbench::onednn {

/// Keras's [window..., channels, filters] with oneDNN's axes: [groups if several, filters, channels, window...].
View kernelView(const Tensor* kernel, const Window& window, Index filters, Index groups = 1);

struct ConvolutionPrimitives
{
    using Forward = dnnl::convolution_forward::primitive_desc;
    using BackwardData = dnnl::convolution_backward_data::primitive_desc;
    using BackwardWeights = dnnl::convolution_backward_weights::primitive_desc;
    static constexpr auto algorithm = dnnl::algorithm::convolution_direct;
};

struct DeconvolutionPrimitives
{
    using Forward = dnnl::deconvolution_forward::primitive_desc;
    using BackwardData = dnnl::deconvolution_backward_data::primitive_desc;
    using BackwardWeights = dnnl::deconvolution_backward_weights::primitive_desc;
    static constexpr auto algorithm = dnnl::algorithm::deconvolution_direct;
};

template <typename Primitives>
class ConvolutionSteps
{
public:
    /// The bias may be absent.
    ConvolutionSteps(Program& program, const Window& window, View kernel, View bias, Changes changes);

    /// Comes first.
    void addForward(dnnl::prop_kind kind, const View& input, const View& output, const Epilogue& epilogue);
    void addInputGradient(const View& upstream, const View& gradient);
    void addWeightGradients(const View& input, const View& upstream, const View& kernelGradient,
                            const View& biasGradient);
    Grade weightGradientGrade(const View& input, const View& upstream) const;

private:
    typename Primitives::BackwardWeights describeWeightGradients(const View& input, const View& upstream,
                                                                 const Layout& bias) const;
    View convertedUpstream(const View& upstream, const Layout& layout);

    Program& m_program;
    WindowLists m_window;
    View m_kernel;
    View m_bias;
    Changes m_changes;
    typename Primitives::Forward m_forward;
    View m_convertedUpstream;
};

/// For a convolution with one or two spatial axes in which each group reads one channel.
void planDepthwise(Program& program, const ops::Convolution& op, const KernelTensors& tensors,
                   const Epilogue& epilogue);

} // namespace layerbench::onednn
