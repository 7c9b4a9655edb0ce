#include "backends/onednn/arithmetic/element_loops.h"
#include "backends/onednn/program/kernels.h"
#include "backends/onednn/windows/pooling_loops.h"
#include "backends/onednn/windows/window.h"

namespace layerbench::onednn {
namespace {

class Pooling
{
public:
    Pooling(Program& program, dnnl::algorithm algorithm, const Window& window, const KernelTensors& tensors,
            const Epilogue& epilogue)
        : m_program(program),
          m_algorithm(algorithm),
          m_window(window),
          m_tensors(tensors),
          m_epilogue(epilogue),
          m_input(imageView(tensors.inputs[0])),
          m_output(imageView(tensors.output)),
          m_forward(program.engine(), forwardKind(tensors), algorithm, m_input.layout, m_output.layout,
                    m_window.strides, m_window.sizes, m_window.gaps, m_window.padBefore, m_window.padAfter,
                    epilogue.attributesFor(m_output), algorithm == dnnl::algorithm::pooling_max && mayBeMissing)
    {
    }

    bool isFast() const { return gradeOf(m_forward) == Grade::Specialized; }
    bool hasSlowGradient() const { return m_tensors.training() && isNarrow(m_input.shape()[1], m_input.size()); }

    void addForward()
    {
        m_winners = m_program.allocate(m_forward.workspace_desc());
        const Operands operands{{DNNL_ARG_SRC, m_input}, {DNNL_ARG_DST, m_output}, {DNNL_ARG_WORKSPACE, m_winners}};
        m_program.add(m_forward, m_epilogue.operandsFor(m_output, operands));
    }

    void addBackward()
    {
        m_program.add(dnnl::pooling_backward::primitive_desc(m_program.engine(), m_algorithm, m_input.layout,
                                                             m_output.layout, m_window.strides, m_window.sizes,
                                                             m_window.gaps, m_window.padBefore, m_window.padAfter,
                                                             m_forward, attributes()),
                      {{DNNL_ARG_DIFF_DST, imageView(m_tensors.outputGradient)},
                       {DNNL_ARG_WORKSPACE, m_winners},
                       {DNNL_ARG_DIFF_SRC, imageView(m_tensors.inputGradients[0])}});
    }

private:
    Program& m_program;
    dnnl::algorithm m_algorithm;
    WindowLists m_window;
    const KernelTensors& m_tensors;
    const Epilogue& m_epilogue;
    View m_input;
    View m_output;
    dnnl::pooling_forward::primitive_desc m_forward;
    View m_winners;
};

} // namespace

void plan(Program& program, const ops::MaxPool& op, const KernelTensors& tensors, const Epilogue& epilogue)
{
    Pooling pooling(program, dnnl::algorithm::pooling_max, op.window, tensors, epilogue);
    if (!pooling.isFast() || pooling.hasSlowGradient()) {
        epilogue.requireEmpty();
        planMaximumLoops(program, op.window, tensors);
        return;
    }
    pooling.addForward();
    if (!tensors.training())
        return;
    program.beginBackward();
    pooling.addBackward();
}

void plan(Program& program, const ops::AveragePool& op, const KernelTensors& tensors, const Epilogue& epilogue)
{
    Pooling pooling(program, dnnl::algorithm::pooling_avg_exclude_padding, op.window, tensors, epilogue);
    pooling.addForward();
    if (!tensors.training())
        return;
    program.beginBackward();
    if (pooling.hasSlowGradient())
        addAverageGradientLoop(program, op.window, tensors);
    else
        pooling.addBackward();
}

} // namespace layerbench::onednn
