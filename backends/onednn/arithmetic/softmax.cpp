#include "backends/loops/shares.h"
#include "backends/onednn/arithmetic/element_loops.h"
#include "backends/onednn/arithmetic/steps.h"
#include "backends/onednn/program/kernels.h"

namespace layerbench::onednn {
namespace {

constexpr auto accurate = dnnl::algorithm::softmax_accurate;

dnnl::softmax_forward::primitive_desc describeForward(const Program& program, const Layout& layout, int axis)
{
    return {program.engine(), dnnl::prop_kind::forward_training, accurate, layout, layout, axis, attributes()};
}

void softmaxRowGradient(const float* output, const float* upstream, float* gradient, Index size)
{
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (Index i = 0; i < size; ++i)
        sum += output[i] * upstream[i];
#pragma omp simd
    for (Index i = 0; i < size; ++i)
        gradient[i] = output[i] * (upstream[i] - sum);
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
    const AxisSplit split = splitAround(output.shape(), {static_cast<std::size_t>(axis)});
    if (split.inner == 1) {
        program.addHostLoop([=](Index round) {
            const float* outputs = output.data(round);
            const float* upstream = outputGradient.data(round);
            float* gradient = inputGradient.data(round);
            loops::forEachItem(split.outer, split.size, [&](Index row) {
                const Index first = row * split.size;
                softmaxRowGradient(outputs + first, upstream + first, gradient + first, split.size);
            });
        });
        return;
    }
    const Shape shape{split.outer, split.size, split.inner};
    const View sums = program.allocate(Shape{split.outer, 1, split.inner});
    addReductionLoop(program, Reduction::Sum, {output.reshaped(shape), outputGradient.reshaped(shape)}, sums,
                     elementwise<2>(std::multiplies<float>()));
    addElementLoop(program, {output.reshaped(shape), outputGradient.reshaped(shape), sums},
                   inputGradient.reshaped(shape),
                   elementwise<3>([](float result, float upstream, float sum) { return result * (upstream - sum); }));
}

void plan(Program& program, const ops::Softmax& op, const KernelTensors& tensors)
{
    const AxisSplit split = splitAround(tensors.output->shape(), op.axes);
    const Shape shape{split.outer, split.size, split.inner};
    // Two transpositions, which make the axis the last, cost less than nearly empty vectors or the reference kernel.
    const bool last =
        split.inner < fewestLanes || gradeOf(describeForward(program, program.dense(shape), 1)) == Grade::Reference;
    const auto view = [&](const Tensor* tensor) {
        return last ? denseView(tensor, shape).transposed() : denseView(tensor, shape);
    };
    const int axis = last ? 2 : 1;
    const Layout layout = view(tensors.output).dense();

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
