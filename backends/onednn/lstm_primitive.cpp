#include "backends/onednn/lstm.h"

namespace layerbench::onednn {
namespace {

constexpr auto leftToRight = dnnl::rnn_direction::unidirectional_left2right;

/// The gates are in Keras's order.
class PrimitiveLstm : public Lstm
{
public:
    PrimitiveLstm(Program& program, const KernelTensors& tensors)
        : m_program(program),
          m_tensors(tensors),
          m_sizes(recurrentSizes(tensors.inputs[0]->shape(), tensors.inputs[2]->shape())),
          m_kernel(denseView(tensors.inputs[1], {1, 1, m_sizes.features, gateCount, m_sizes.units})),
          m_recurrentKernel(denseView(tensors.inputs[2], {1, 1, m_sizes.units, gateCount, m_sizes.units}))
    {
        const Shape biasShape{1, 1, gateCount, m_sizes.units};
        m_bias = hasBias() ? denseView(tensors.inputs[3], biasShape) : program.filled(biasShape, 0);
        // Absent states stand for zeros, but then oneDNN 3.13 gets the recurrent kernel's gradient wrong.
        if (tensors.training())
            m_zeroState = program.filled({1, 1, m_sizes.batch, m_sizes.units}, 0);
    }

    View addForward(const View& input) override
    {
        m_input = input;
        m_hidden = m_program.allocate(Shape{m_sizes.steps, m_sizes.batch, m_sizes.units});
        const Layout absent;
        m_forward = dnnl::lstm_forward::primitive_desc(
            m_program.engine(), forwardKind(m_tensors), leftToRight, input.layout, m_zeroState.layout,
            m_zeroState.layout, anyLayout(m_kernel.shape()), anyLayout(m_recurrentKernel.shape()), m_bias.layout,
            m_hidden.layout, absent, absent, attributes());
        m_workspace = m_program.allocate(m_forward.workspace_desc());
        m_program.add(m_forward, forwardOperands(m_forward));
        return m_hidden;
    }

    void addBackward(const View& hiddenGradient, const View& inputGradient) override
    {
        const Layout absent;
        const Layout& state = m_zeroState.layout;
        const Layout kernel = anyLayout(m_kernel.shape());
        const Layout recurrentKernel = anyLayout(m_recurrentKernel.shape());
        const dnnl::lstm_backward::primitive_desc backward(
            m_program.engine(), dnnl::prop_kind::backward, leftToRight, m_input.layout, state, state, kernel,
            recurrentKernel, m_bias.layout, m_hidden.layout, absent, absent, m_input.layout, state, state, kernel,
            recurrentKernel, m_bias.layout, m_hidden.layout, absent, absent, m_forward, attributes());

        const View kernelDestination = denseView(m_tensors.inputGradients[1], m_kernel.shape());
        const View recurrentDestination = denseView(m_tensors.inputGradients[2], m_recurrentKernel.shape());
        const View kernelGradient = m_program.staged(kernelDestination, backward.diff_weights_layer_desc());
        const View recurrentGradient = m_program.staged(recurrentDestination, backward.diff_weights_iter_desc());
        const View biasGradient =
            hasBias() ? denseView(m_tensors.inputGradients[3], m_bias.shape()) : m_program.allocate(m_bias.layout);
        // The primitive adds to these.
        for (const View& gradient : {kernelGradient, recurrentGradient, biasGradient})
            m_program.addClear(gradient);

        Operands operands = forwardOperands(backward);
        operands.insert(operands.end(), {{DNNL_ARG_DIFF_DST_LAYER, hiddenGradient},
                                         {DNNL_ARG_DIFF_SRC_LAYER, inputGradient},
                                         {DNNL_ARG_DIFF_SRC_ITER, m_program.allocate(state)},
                                         {DNNL_ARG_DIFF_SRC_ITER_C, m_program.allocate(state)},
                                         {DNNL_ARG_DIFF_WEIGHTS_LAYER, kernelGradient},
                                         {DNNL_ARG_DIFF_WEIGHTS_ITER, recurrentGradient},
                                         {DNNL_ARG_DIFF_BIAS, biasGradient}});
        m_program.add(backward, operands);
        m_program.addCopy(kernelGradient, kernelDestination);
        m_program.addCopy(recurrentGradient, recurrentDestination);
    }

private:
    bool hasBias() const { return m_tensors.inputs.size() > 3; }

    /// Both passes take these, each with the weights in a layout of its own.
    Operands forwardOperands(const dnnl::rnn_primitive_desc_base& description)
    {
        return {{DNNL_ARG_SRC_LAYER, m_input},
                {DNNL_ARG_SRC_ITER, m_zeroState},
                {DNNL_ARG_SRC_ITER_C, m_zeroState},
                {DNNL_ARG_WEIGHTS_LAYER,
                 m_program.convertedWeights(m_kernel, description.weights_layer_desc(), m_tensors.isConstant(1))},
                {DNNL_ARG_WEIGHTS_ITER, m_program.convertedWeights(m_recurrentKernel, description.weights_iter_desc(),
                                                                   m_tensors.isConstant(2))},
                {DNNL_ARG_BIAS, m_bias},
                {DNNL_ARG_DST_LAYER, m_hidden},
                {DNNL_ARG_WORKSPACE, m_workspace}};
    }

    Program& m_program;
    const KernelTensors& m_tensors;
    RecurrentSizes m_sizes;
    View m_kernel;
    View m_recurrentKernel;
    View m_bias;
    View m_zeroState;
    View m_input;
    View m_hidden;
    View m_workspace;
    dnnl::lstm_forward::primitive_desc m_forward;
};

} // namespace

std::unique_ptr<Lstm> makePrimitiveLstm(Program& program, const KernelTensors& tensors)
{
    return std::make_unique<PrimitiveLstm>(program, tensors);
}

} // namespace layerbench::onednn
