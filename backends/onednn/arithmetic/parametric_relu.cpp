#include "backends/onednn/arithmetic/broadcasting.h"
#include "backends/onednn/arithmetic/element_loops.h"
#include "backends/onednn/arithmetic/steps.h"
#include "backends/onednn/program/kernels.h"

namespace layerbench::onednn {

void plan(Program& program, const ops::ParametricRelu& /*op*/, const KernelTensors& tensors)
{
    const BroadcastShapes shapes = mergeAxes(tensors.inputs[0]->shape(), tensors.inputs[1]->shape());
    const View input = denseView(tensors.inputs[0], shapes.left);
    const View slopes = denseView(tensors.inputs[1], shapes.right);
    const View output = denseView(tensors.output, shapes.left);
    const dnnl::prelu_forward::primitive_desc forward(program.engine(), forwardKind(tensors), input.layout,
                                                      slopes.layout, output.layout, attributes(), mayBeMissing);
    const bool native = gradeOf(forward) == Grade::Specialized && shapes.left.back() >= fewestLanes;
    const auto scaledBelowZero = [](float x, float slope, float value) { return x > 0 ? value : slope * value; };
    if (native)
        program.add(forward, {{DNNL_ARG_SRC, input}, {DNNL_ARG_WEIGHTS, slopes}, {DNNL_ARG_DST, output}});
    else
        addElementLoop(program, {input, slopes, input}, output, elementwise<3>(scaledBelowZero));
    if (!tensors.training())
        return;

    program.beginBackward();
    const View upstream = denseView(tensors.outputGradient, shapes.left);
    const View inputGradient = program.staged(denseView(tensors.inputGradients[0], shapes.left), input.layout);
    const View slopeGradient = program.staged(denseView(tensors.inputGradients[1], shapes.right), slopes.layout);
    if (native && tensors.inputGradients[1]) {
        const dnnl::prelu_backward::primitive_desc backward(program.engine(), input.layout, slopes.layout, input.layout,
                                                            slopes.layout, input.layout, forward, attributes());
        if (gradeOf(backward) == Grade::Specialized) {
            program.add(backward, {{DNNL_ARG_SRC, input},
                                   {DNNL_ARG_WEIGHTS, slopes},
                                   {DNNL_ARG_DIFF_DST, upstream},
                                   {DNNL_ARG_DIFF_SRC, inputGradient},
                                   {DNNL_ARG_DIFF_WEIGHTS, slopeGradient}});
            return;
        }
    }
    // The input's gradient first holds the terms of the slopes' gradient.
    if (tensors.inputGradients[1]) {
        addElementLoop(program, {input, upstream}, inputGradient,
                       elementwise<2>([](float x, float gradient) { return x > 0 ? 0 : x * gradient; }));
        addSum(program, inputGradient, slopeGradient);
    }
    addElementLoop(program, {input, slopes, upstream}, inputGradient, elementwise<3>(scaledBelowZero));
}

} // namespace layerbench::onednn
