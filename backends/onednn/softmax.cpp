#include "backends/onednn/kernels.h"
#include "backends/onednn/steps.h"

namespace layerbench::onednn {
namespace {

constexpr auto accurate = dnnl::algorithm::softmax_accurate;
/// The kernel for a strided axis fills its vectors along the axes that follow.
constexpr Index fewestLanes = 8;

dnnl::softmax_forward::primitive_desc describeForward(const Program& program, const Layout& layout, int axis)
{
    return {program.engine(), dnnl::prop_kind::forward_training, accurate, layout, layout, axis, attributes()};
}

} // namespace

void addSoftmax(Program& program, const View& input, const View& output, int axis)
{
    program.add(describeForward(program, input.layout, axis), {{DNNL_ARG_SRC, input}, {DNNL_ARG_DST, output}});
}

void addSoftmaxGradient(Program& program, const View& output, const View& outputGradient, const View& inputGradient,
                        int axis)
{
    const Layout& layout = output.layout;
    const dnnl::softmax_backward::primitive_desc backward(program.engine(), accurate, layout, layout, layout, axis,
                                                          describeForward(program, layout, axis), attributes());
    if (gradeOf(backward) != Grade::Reference) {
        program.add(backward,
                    {{DNNL_ARG_DST, output}, {DNNL_ARG_DIFF_DST, outputGradient}, {DNNL_ARG_DIFF_SRC, inputGradient}});
        return;
    }

    // The fast kernel needs AVX-512 and a contiguous axis. This is output * (gradient - sum(output * gradient)).
    program.markComposed();
    Shape sumShape = output.shape();
    sumShape[axis] = 1;
    const View sums = program.allocate(sumShape);
    const View terms = inputGradient.data == outputGradient.data ? program.allocate(layout) : inputGradient;
    addBinary(program, dnnl::algorithm::binary_mul, output, outputGradient, terms);
    addSum(program, terms, sums);
    addBinary(program, dnnl::algorithm::binary_sub, outputGradient, sums, inputGradient);
    addBinary(program, dnnl::algorithm::binary_mul, inputGradient, output, inputGradient);
}

void plan(Program& program, const ops::Softmax& op, const KernelTensors& tensors)
{
    const AxisSplit split = splitAround(tensors.output->shape(), op.axes);
    const Shape shape{split.outer, split.size, split.inner};
    // Two transpositions, which make the axis the last, cost less than nearly empty vectors or the reference kernel.
    const bool last =
        split.inner < fewestLanes || gradeOf(describeForward(program, denseLayout(shape), 1)) == Grade::Reference;
    const auto view = [&](const Tensor* tensor) {
        return last ? denseView(tensor, shape).transposed() : denseView(tensor, shape);
    };
    const int axis = last ? 2 : 1;
    const Layout layout = denseLayout(view(tensors.output).shape());

    const View output = program.staged(view(tensors.output), layout);
    addSoftmax(program, program.converted(view(tensors.inputs[0]), layout), output, axis);
    program.addCopy(output, view(tensors.output));
    if (!tensors.training())
        return;

    program.beginBackward();
    const View upstream = program.converted(view(tensors.outputGradient), layout);
    const View gradient = program.staged(view(tensors.inputGradients[0]), layout);
    addSoftmaxGradient(program, output, upstream, gradient, axis);
    program.addCopy(gradient, view(tensors.inputGradients[0]));
}

} // namespace layerbench::onednn
