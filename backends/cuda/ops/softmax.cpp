#include "backends/cuda/cudnn/descriptors.h"
#include "backends/cuda/program/ops.h"

namespace layerbench::cuda {

void plan(Program& program, const ops::Softmax& op, const KernelTensors& tensors)
{
    const AxisSplit split = splitAround(tensors.output->shape(), op.axes);
    const Array input = viewOf(tensors.inputs[0]).array;
    const Array output = viewOf(tensors.output).array;
    const Array upstream = viewOf(tensors.outputGradient).array;
    const Array gradient = viewAt(tensors.inputGradients, 0).array;

    const auto withCudnn = [&] {
        const TensorDescriptor all = describeTensor({input, {split.outer, split.size, split.inner, 1}});
        const cudnnSoftmaxMode_t mode = split.inner == 1 ? CUDNN_SOFTMAX_MODE_INSTANCE : CUDNN_SOFTMAX_MODE_CHANNEL;
        cudnnHandle_t handle = program.context().cudnn();
        program.addCall("cudnnSoftmaxForward", [=] {
            check(cudnnSoftmaxForward(handle, CUDNN_SOFTMAX_ACCURATE, mode, &one, all.get(), input.data, &zero,
                                      all.get(), output.data),
                  "cudnnSoftmaxForward");
        });
        if (!gradient)
            return;
        program.beginBackward();
        program.addCall("cudnnSoftmaxBackward", [=] {
            check(cudnnSoftmaxBackward(handle, CUDNN_SOFTMAX_ACCURATE, mode, &one, all.get(), output.data, all.get(),
                                       upstream.data, &zero, all.get(), gradient.data),
                  "cudnnSoftmaxBackward");
        });
    };
    const auto withOwnKernel = [&] {
        const SoftmaxLines lines{{split.outer, split.size, split.inner}};
        program.add(Softmax{lines, input, output});
        program.beginBackward();
        if (gradient)
            program.add(SoftmaxGradient{lines, output, upstream, gradient});
    };
    program.addFastest({withCudnn, withOwnKernel});
}

} // namespace layerbench::cuda
