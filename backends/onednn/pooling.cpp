#include "backends/onednn/kernels.h"
#include "backends/onednn/window.h"

namespace layerbench::onednn {

void plan(Program& program, const ops::MaxPool& op, const KernelTensors& tensors)
{
    constexpr auto maximum = dnnl::algorithm::pooling_max;
    const WindowLists window(op.window);
    const View input = imageView(tensors.inputs[0]);
    const View output = imageView(tensors.output);
    const dnnl::pooling_forward::primitive_desc forward(program.engine(), forwardKind(tensors), maximum, input.layout,
                                                        output.layout, window.strides, window.sizes, window.gaps,
                                                        window.padBefore, window.padAfter, attributes());
    const View winners = program.allocate(forward.workspace_desc());
    program.add(forward, {{DNNL_ARG_SRC, input}, {DNNL_ARG_DST, output}, {DNNL_ARG_WORKSPACE, winners}});
    if (!tensors.training())
        return;

    program.beginBackward();
    const dnnl::pooling_backward::primitive_desc backward(program.engine(), maximum, input.layout, output.layout,
                                                          window.strides, window.sizes, window.gaps, window.padBefore,
                                                          window.padAfter, forward, attributes());
    program.add(backward, {{DNNL_ARG_DIFF_DST, imageView(tensors.outputGradient)},
                           {DNNL_ARG_WORKSPACE, winners},
                           {DNNL_ARG_DIFF_SRC, imageView(tensors.inputGradients[0])}});
}

} // namespace layerbench::onednn
