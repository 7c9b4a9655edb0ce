#include "backends/onednn/recurrent/recurrent_primitive.h"

#include "backends/onednn/arithmetic/steps.h"
#include "backends/onednn/recurrent/timeline.h"

#include <omp.h>

namespace layerbench::onednn {
namespace {

using CellKind = ops::Recurrent::Cell;

/// A recurrent kernel of up to so many elements stays in the cache of each core that reads all of it.
constexpr Index largestCachedKernel = 65536;

/// Whatever the data is in, the primitives want the bias and all gradients in single precision.
Layout singleLayout(const Shape& shape)
{
    return denseLayout(shape, Precision::f32);
}

Layout gradientLayout(const Layout& layout)
{
    if (layout.is_zero())
        return layout;
    if (layout.get_format_kind() == dnnl::memory::format_kind::any)
        return {layout.get_dims(), Precision::f32, dnnl::memory::format_tag::any};
    return singleLayout(layout.get_dims());
}

struct RecurrentLayouts
{
    Layout input;
    Layout state;
    Layout kernel;
    Layout recurrentKernel;
    Layout bias;
    Layout hidden;
};

/// The constructors differ only in a few arguments. `head` is what they take before the layouts.
template <typename Forward, typename Backward, bool hasMemory, typename... Head>
dnnl::rnn_primitive_desc_base describeCell(const dnnl::engine& engine, dnnl::prop_kind kind,
                                           const RecurrentLayouts& layouts, Head... head)
{
    const auto& [input, state, kernel, recurrentKernel, bias, hidden] = layouts;
    const auto describe = [&](const auto&... all) -> dnnl::rnn_primitive_desc_base {
        if (kind != dnnl::prop_kind::backward)
            return Forward(engine, kind, head..., all..., attributes());
        const Forward hint(engine, dnnl::prop_kind::forward_training, head..., all..., attributes());
        return Backward(engine, kind, head..., all..., gradientLayout(all)..., hint, attributes());
    };
    if constexpr (hasMemory)
        return describe(input, state, state, kernel, recurrentKernel, bias, hidden, Layout(), Layout());
    else
        return describe(input, state, kernel, recurrentKernel, bias, hidden, Layout());
}

/// The gates are in Keras's order.
dnnl::rnn_primitive_desc_base describeRecurrent(const dnnl::engine& engine, const ops::Recurrent& op,
                                                dnnl::prop_kind kind, const RecurrentLayouts& layouts)
{
    using namespace dnnl;
    const auto direction =
        op.reverse ? rnn_direction::unidirectional_right2left : rnn_direction::unidirectional_left2right;
    switch (op.cell) {
    case CellKind::Lstm:
        return describeCell<lstm_forward::primitive_desc, lstm_backward::primitive_desc, true>(engine, kind, layouts,
                                                                                               direction);
    case CellKind::Gru:
        return describeCell<lbr_gru_forward::primitive_desc, lbr_gru_backward::primitive_desc, false>(
            engine, kind, layouts, direction);
    case CellKind::GruResetFirst:
        return describeCell<gru_forward::primitive_desc, gru_backward::primitive_desc, false>(engine, kind, layouts,
                                                                                              direction);
    case CellKind::Simple:
        break;
    }
    return describeCell<vanilla_rnn_forward::primitive_desc, vanilla_rnn_backward::primitive_desc, false>(
        engine, kind, layouts, eltwiseOf(ops::Unary{op.activation}).value().algorithm, direction);
}

class RecurrentPrimitive
{
public:
    RecurrentPrimitive(Program& program, const ops::Recurrent& op, const KernelTensors& tensors)
        : m_program(program),
          m_op(op),
          m_tensors(tensors),
          m_sizes(recurrentSizes(tensors.inputs[0]->shape(), tensors.inputs[2]->shape())),
          m_kernel(denseView(tensors.inputs[1], {1, 1, m_sizes.features, gateCount(op.cell), m_sizes.units})),
          m_recurrentKernel(denseView(tensors.inputs[2], {1, 1, m_sizes.units, gateCount(op.cell), m_sizes.units})),
          m_biasShape{1, 1, op.cell == CellKind::Gru ? 4 : gateCount(op.cell), m_sizes.units}
    {
        // Threads that share a step wait for each other several times in it, which is longer than a small step takes.
        const Index threads = omp_get_max_threads();
        const bool sharesBatch = m_sizes.batch >= threads && m_recurrentKernel.size() <= largestCachedKernel;
        m_saved.resize(sharesBatch ? threads : 1);
    }

    void addForward()
    {
        addBias();
        forEachShare([&](Share share) {
            Saved& saved = m_saved[share.number];
            saved.input = m_program.converted(examples(sequence(m_tensors.inputs[0]), share),
                                              m_program.dense({m_sizes.steps, share.count, m_sizes.features}));
            saved.hidden = m_program.allocate(Shape{m_sizes.steps, share.count, m_sizes.units});
            // Absent states stand for zeros, but then oneDNN 3.13 gets the recurrent kernel's gradient wrong.
            if (m_tensors.training())
                saved.zeroState = m_program.filled(Shape{1, 1, share.count, m_sizes.units}, 0);
            const auto forward = describe(forwardKind(m_tensors), saved);
            saved.workspace = m_program.allocate(forward.workspace_desc());
            m_program.add(forward, commonOperands(forward, saved));
            addRecurrentOutput(m_program, m_op, saved.hidden, examples(output(m_tensors.output), share));
        });
    }

    void addBackward()
    {
        // The primitive computes the weights' gradients in any case.
        if (!m_tensors.inputGradients[1]) {
            forEachShare(
                [&](Share share) { addShareGradients(share, {}, {}, m_program.allocate(singleLayout(m_biasShape))); });
            return;
        }
        const bool convertsBias = m_op.cell == CellKind::Gru && hasBias();
        const std::array totals{denseView(m_tensors.inputGradients[1], {1, m_kernel.size()}),
                                denseView(m_tensors.inputGradients[2], {1, m_recurrentKernel.size()}),
                                hasBias() && !convertsBias ? denseView(m_tensors.inputGradients[3], {1, m_bias.size()})
                                                           : m_program.allocate(singleLayout({1, m_bias.size()}))};
        std::array<View, 3> partial;
        for (std::size_t i = 0; i < totals.size(); ++i)
            partial[i] = m_program.staged(totals[i], singleLayout({std::ssize(m_saved), totals[i].size()}));
        forEachShare([&](Share share) {
            addShareGradients(share, partial[0].slice(share.number).reshaped(m_kernel.shape()),
                              partial[1].slice(share.number).reshaped(m_recurrentKernel.shape()),
                              partial[2].slice(share.number).reshaped(m_biasShape));
        });
        for (std::size_t i = 0; i < totals.size(); ++i) {
            const View sums = m_program.staged(totals[i], totals[i].single());
            addSum(m_program, partial[i], sums);
            m_program.addCopy(sums, totals[i]);
        }
        if (convertsBias) {
            const View sums = totals[2].reshaped({4, m_sizes.units});
            const View gradient = denseView(m_tensors.inputGradients[3], {6, m_sizes.units});
            m_program.addCopy(sums.part(0, 0, 3), gradient.part(0, 0, 3));
            m_program.addCopy(sums.part(0, 0, 2), gradient.part(0, 3, 2));
            m_program.addCopy(sums.slice(3), gradient.slice(5));
        }
    }

private:
    struct Saved
    {
        View input;
        View hidden;
        View zeroState;
        View workspace;
    };

    /// oneDNN's GRU takes the two biases of the update and reset gates summed, and then the two of the candidate.
    void addBias()
    {
        if (!hasBias() || m_op.cell != CellKind::Gru) {
            const Layout layout = singleLayout(m_biasShape);
            m_bias = hasBias() ? m_program.convertedWeights(denseView(m_tensors.inputs[3], m_biasShape), layout,
                                                            changesOf(m_tensors, 3))
                               : m_program.filled(layout, 0);
            return;
        }
        const View stored = denseView(m_tensors.inputs[3], {6, m_sizes.units});
        const View given = m_program.convertedWeights(stored, stored.single(), changesOf(m_tensors, 3));
        const View merged = m_program.allocate(singleLayout({4, m_sizes.units}));
        addBinary(m_program, BinaryFunction::Add, given.part(0, 0, 2), given.part(0, 3, 2), merged.part(0, 0, 2));
        m_program.addCopy(given.slice(2), merged.slice(2));
        m_program.addCopy(given.slice(5), merged.slice(3));
        m_bias = merged.reshaped(m_biasShape);
    }

    void addShareGradients(Share share, const View& kernelTotal, const View& recurrentTotal, const View& biasGradient)
    {
        const Saved& saved = m_saved[share.number];
        const auto backward = describe(dnnl::prop_kind::backward, saved);
        const View inputTotal = examples(sequence(m_tensors.inputGradients[0]), share);
        const View inputGradient = m_program.staged(inputTotal, saved.input.single());
        const View kernelGradient = m_program.staged(kernelTotal, backward.diff_weights_layer_desc());
        const View recurrentGradient = m_program.staged(recurrentTotal, backward.diff_weights_iter_desc());
        // The primitive adds to these.
        for (const View& gradient : {kernelGradient, recurrentGradient, biasGradient})
            m_program.addClear(gradient);

        const View upstream = examples(output(m_tensors.outputGradient), share);
        const View hiddenGradient = addHiddenGradient(m_program, m_op, upstream, m_sizes.steps);
        Operands operands = commonOperands(backward, saved);
        operands.insert(operands.end(), {{DNNL_ARG_DIFF_DST_LAYER, hiddenGradient},
                                         {DNNL_ARG_DIFF_SRC_LAYER, inputGradient},
                                         {DNNL_ARG_DIFF_SRC_ITER, m_program.allocate(saved.zeroState.single())},
                                         {DNNL_ARG_DIFF_SRC_ITER_C, m_program.allocate(zeroMemory(saved).single())},
                                         {DNNL_ARG_DIFF_WEIGHTS_LAYER, kernelGradient},
                                         {DNNL_ARG_DIFF_WEIGHTS_ITER, recurrentGradient},
                                         {DNNL_ARG_DIFF_BIAS, biasGradient}});
        m_program.add(backward, operands);
        m_program.addCopy(inputGradient, inputTotal);
        m_program.addCopy(kernelGradient, kernelTotal);
        m_program.addCopy(recurrentGradient, recurrentTotal);
    }

    dnnl::rnn_primitive_desc_base describe(dnnl::prop_kind kind, const Saved& saved) const
    {
        return describeRecurrent(m_program.engine(), m_op, kind,
                                 {saved.input.layout, saved.zeroState.layout, m_kernel.any(), m_recurrentKernel.any(),
                                  m_bias.layout, saved.hidden.layout});
    }

    /// Both passes take these, each with the weights in a layout of its own.
    Operands commonOperands(const dnnl::rnn_primitive_desc_base& description, const Saved& saved)
    {
        return {{DNNL_ARG_SRC_LAYER, saved.input},
                {DNNL_ARG_SRC_ITER, saved.zeroState},
                {DNNL_ARG_SRC_ITER_C, zeroMemory(saved)},
                {DNNL_ARG_WEIGHTS_LAYER,
                 m_program.convertedWeights(m_kernel, description.weights_layer_desc(), changesOf(m_tensors, 1))},
                {DNNL_ARG_WEIGHTS_ITER, m_program.convertedWeights(m_recurrentKernel, description.weights_iter_desc(),
                                                                   changesOf(m_tensors, 2))},
                {DNNL_ARG_BIAS, m_bias},
                {DNNL_ARG_DST_LAYER, saved.hidden},
                {DNNL_ARG_WORKSPACE, saved.workspace}};
    }

    void forEachShare(const std::function<void(Share)>& addSteps)
    {
        if (m_saved.size() > 1)
            m_program.shareOut(m_sizes.batch, addSteps);
        else
            addSteps({.count = m_sizes.batch});
    }

    bool hasBias() const { return m_tensors.inputs.size() > 3; }
    View zeroMemory(const Saved& saved) const { return m_op.cell == CellKind::Lstm ? saved.zeroState : View{}; }
    View sequence(const Tensor* tensor) const { return sequenceView(tensor, m_sizes.batch, m_sizes.steps); }
    View output(const Tensor* tensor) const { return outputSequence(m_op, tensor, m_sizes.batch, m_sizes.steps); }
    static View examples(const View& view, Share share) { return view.part(1, share.first, share.count); }

    Program& m_program;
    const ops::Recurrent& m_op;
    const KernelTensors& m_tensors;
    RecurrentSizes m_sizes;
    View m_kernel;
    View m_recurrentKernel;
    Shape m_biasShape;
    View m_bias;
    std::vector<Saved> m_saved; ///< one for each share of the batch
};

} // namespace

bool hasRecurrentPrimitive(const ops::Recurrent& op)
{
    using enum UnaryFunction;
    if (op.cell == CellKind::Simple)
        return op.activation == Tanh || op.activation == Relu || op.activation == Sigmoid;
    return hasUsualActivations(op);
}

void planRecurrentPrimitive(Program& program, const ops::Recurrent& op, const KernelTensors& tensors)
{
    RecurrentPrimitive primitive(program, op, tensors);
    primitive.addForward();
    if (!tensors.training())
        return;
    program.beginBackward();
    primitive.addBackward();
}

} // namespace layerbench::onednn
