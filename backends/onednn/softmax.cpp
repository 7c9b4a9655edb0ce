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

dnnl::softmax_backward::primitive_desc describeBackward(const Program& program, const Layout& layout, int axis)
{
    return {program.engine(), accurate, layout, layout, layout, axis, describeForward(program, layout, axis),
            attributes()};
}

} // namespace

void addSoftmax(Program& program, const View& input, const View& output, int axis)
{
    program.add(describeForward(program, input.layout, axis), {{DNNL_ARG_SRC, input}, {DNNL_ARG_DST, output}});
}

void addSoftmaxGradient(Program& program, const View& output, const View& outputGradient, const View& inputGradient,
                        int axis)
{
    program.add(describeBackward(program, output.layout, axis),
                {{DNNL_ARG_DST, output}, {DNNL_ARG_DIFF_DST, outputGradient}, {DNNL_ARG_DIFF_SRC, inputGradient}});
}

void plan(Program& program, const ops::Softmax& op, const KernelTensors& tensors)
{
    constexpr int axis = 1;
    const auto [outer, size, inner] = splitAround(tensors.output->shape(), op.axes);
    const Shape shape = inner == 1 ? Shape{outer, size} : Shape{outer, size, inner};

    // For an axis with a stride, two transpositions cost less than the reference kernel or nearly empty vectors.
    Layout layout = denseLayout(shape);
    const bool slow = inner < fewestLanes || gradeOf(describeForward(program, layout, axis)) == Grade::Reference ||
                      (tensors.training() && gradeOf(describeBackward(program, layout, axis)) == Grade::Reference);
    if (slow && inner > 1)
        layout = stridedLayout(shape, {size * inner, 1, size});

    const View destination = denseView(tensors.output, shape);
    const View output = program.staged(destination, layout);
    addSoftmax(program, program.converted(denseView(tensors.inputs[0], shape), layout), output, axis);
    program.addCopy(output, destination);
    if (!tensors.training())
        return;

    program.beginBackward();
    const View upstream = program.converted(denseView(tensors.outputGradient, shape), layout);
    const View gradientDestination = denseView(tensors.inputGradients[0], shape);
    const View gradient = program.staged(gradientDestination, layout);
    addSoftmaxGradient(program, output, upstream, gradient, axis);
    program.addCopy(gradient, gradientDestination);
}

} // namespace layerbench::onednn
