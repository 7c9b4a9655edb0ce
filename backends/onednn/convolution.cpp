#include "backends/onednn/kernels.h"
#include "backends/onednn/window.h"

namespace layerbench::onednn {
namespace {

constexpr auto direct = dnnl::algorithm::convolution_direct;

/// Keras's [window..., channels, filters] with oneDNN's axes: [groups if several, filters, channels, window...].
View kernelView(const ops::Convolution& op, const Tensor& kernel)
{
    const Index groupFilters = op.filters / op.groups;
    Index stride = kernel.size();
    Shape shape{groupFilters, kernel.size() / tapCount(op.window) / op.filters};
    Shape strides{1, op.filters};
    for (const WindowAxis& axis : op.window) {
        stride /= axis.size;
        shape.push_back(axis.size);
        strides.push_back(stride);
    }
    if (op.groups > 1) {
        shape.insert(shape.begin(), op.groups);
        strides.insert(strides.begin(), groupFilters);
    }
    return {stridedLayout(shape, strides), hostBuffer(kernel).data()};
}

class Convolution
{
public:
    Convolution(Program& program, const ops::Convolution& op, const KernelTensors& tensors)
        : m_program(program),
          m_op(op),
          m_tensors(tensors),
          m_window(op.window),
          m_input(imageView(tensors.inputs[0])),
          m_output(imageView(tensors.output)),
          m_kernel(kernelView(op, *tensors.inputs[1])),
          m_bias(denseView(optionalAt(tensors.inputs, 2), {op.filters}))
    {
    }

    void addForward()
    {
        m_forward = choose([&](const Layout& input, const Layout& output) {
            return dnnl::convolution_forward::primitive_desc(
                m_program.engine(), forwardKind(m_tensors), direct, input, anyLayout(m_kernel.shape()), m_bias.layout,
                output, m_window.strides, m_window.gaps, m_window.padBefore, m_window.padAfter, attributes());
        });
        const View kernel = m_program.convertedWeights(m_kernel, m_forward.weights_desc(), m_tensors.isConstant(1));
        const View output = m_program.staged(m_output, m_forward.dst_desc());
        m_program.add(m_forward, {{DNNL_ARG_SRC, m_program.converted(m_input, m_forward.src_desc())},
                                  {DNNL_ARG_WEIGHTS, kernel},
                                  {DNNL_ARG_BIAS, m_bias},
                                  {DNNL_ARG_DST, output}});
        m_program.addCopy(output, m_output);
    }

    void addInputGradient()
    {
        const auto backward = choose([&](const Layout& input, const Layout& output) {
            return dnnl::convolution_backward_data::primitive_desc(
                m_program.engine(), direct, input, anyLayout(m_kernel.shape()), output, m_window.strides, m_window.gaps,
                m_window.padBefore, m_window.padAfter, m_forward, attributes());
        });
        const View destination = imageView(m_tensors.inputGradients[0]);
        const View gradient = m_program.staged(destination, backward.diff_src_desc());
        m_program.add(backward, {{DNNL_ARG_DIFF_DST, upstream(backward.diff_dst_desc())},
                                 {DNNL_ARG_WEIGHTS, m_program.converted(m_kernel, backward.weights_desc())},
                                 {DNNL_ARG_DIFF_SRC, gradient}});
        m_program.addCopy(gradient, destination);
    }

    void addWeightGradients()
    {
        const auto backward = choose([&](const Layout& input, const Layout& output) {
            return dnnl::convolution_backward_weights::primitive_desc(
                m_program.engine(), direct, input, anyLayout(m_kernel.shape()), m_bias.layout, output, m_window.strides,
                m_window.gaps, m_window.padBefore, m_window.padAfter, m_forward, attributes());
        });
        const View destination = kernelView(m_op, *m_tensors.inputGradients[1]);
        const View gradient = m_program.staged(destination, backward.diff_weights_desc());
        m_program.add(backward,
                      {{DNNL_ARG_SRC, m_program.converted(m_input, backward.src_desc())},
                       {DNNL_ARG_DIFF_DST, upstream(backward.diff_dst_desc())},
                       {DNNL_ARG_DIFF_WEIGHTS, gradient},
                       {DNNL_ARG_DIFF_BIAS, denseView(optionalAt(m_tensors.inputGradients, 2), {m_op.filters})}});
        m_program.addCopy(gradient, destination);
    }

private:
    /// Converting the images is on the clock, so it pays only where it leads to a better kind of implementation.
    template <typename Describe>
    std::invoke_result_t<Describe, Layout, Layout> choose(Describe describe) const
    {
        auto channelsLast = describe(m_input.layout, m_output.layout);
        if (gradeOf(channelsLast) == Grade::Specialized)
            return channelsLast;
        auto chosen = describe(anyLayout(m_input.shape()), anyLayout(m_output.shape()));
        return gradeOf(chosen) > gradeOf(channelsLast) ? chosen : channelsLast;
    }

    /// Converted once where both gradients need it in the same layout.
    View upstream(const Layout& layout)
    {
        if (m_upstream.layout != layout)
            m_upstream = m_program.converted(imageView(m_tensors.outputGradient), layout);
        return m_upstream;
    }

    Program& m_program;
    const ops::Convolution& m_op;
    const KernelTensors& m_tensors;
    WindowLists m_window;
    View m_input;
    View m_output;
    View m_kernel;
    View m_bias;
    View m_upstream;
    dnnl::convolution_forward::primitive_desc m_forward;
};

} // namespace

void plan(Program& program, const ops::Convolution& op, const KernelTensors& tensors)
{
    Convolution convolution(program, op, tensors);
    convolution.addForward();
    if (!tensors.training())
        return;
    program.beginBackward();
    convolution.addInputGradient();
    convolution.addWeightGradients();
}

} // namespace layerbench::onednn
