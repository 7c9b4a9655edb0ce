#include "backends/onednn/broadcasting.h"
#include "backends/onednn/kernels.h"
#include "backends/onednn/steps.h"

namespace layerbench::onednn {
namespace {

using enum dnnl::algorithm;

/// In the order of BinaryFunction.
constexpr std::array algorithms{binary_add, binary_sub, binary_mul, binary_div, binary_max, binary_min};

/// Writes a broadcast out, as a sum with zeros.
void addExpansion(Program& program, const View& source, const View& destination)
{
    program.markComposed();
    program.addClear(destination);
    addBinary(program, binary_add, destination, source, destination);
}

/// The fast kernel broadcasts its second operand only.
void addForward(Program& program, BinaryFunction function, const View& left, const View& right, const View& output)
{
    const dnnl::algorithm algorithm = algorithms.at(static_cast<std::size_t>(function));
    if (left.size() == output.size()) {
        addBinary(program, algorithm, left, right, output);
    } else if (right.size() == output.size() && function != BinaryFunction::Divide) {
        const bool commutes = function != BinaryFunction::Subtract;
        addBinary(program, algorithm, right, left, output, commutes ? dnnl::post_ops() : scaling(-1));
    } else {
        addExpansion(program, left, output);
        addBinary(program, algorithm, output, right, output);
    }
}

void addBackward(Program& program, BinaryFunction function, const View& left, const View& right, const View& output,
                 const KernelTensors& tensors)
{
    const View upstream = denseView(tensors.outputGradient, output.shape());
    const View leftGradient = denseView(tensors.inputGradients[0], left.shape());
    const View rightGradient = denseView(tensors.inputGradients[1], right.shape());
    if (function == BinaryFunction::Add || function == BinaryFunction::Subtract) {
        addSum(program, upstream, leftGradient);
        const bool summed = right.size() < output.size();
        if (summed || function == BinaryFunction::Add)
            addSum(program, upstream, rightGradient);
        if (function == BinaryFunction::Subtract)
            addScaling(program, -1, summed ? rightGradient : upstream, rightGradient);
        return;
    }

    const View leftTerms = program.staged(leftGradient, output.layout);
    const View rightTerms = program.staged(rightGradient, output.layout);
    if (function == BinaryFunction::Multiply) {
        addBinary(program, binary_mul, upstream, right, leftTerms);
        addBinary(program, binary_mul, upstream, left, rightTerms);
    } else if (function == BinaryFunction::Divide) {
        addBinary(program, binary_div, upstream, right, leftTerms);
        addBinary(program, binary_mul, leftTerms, output, rightTerms, scaling(-1));
    } else {
        // The operand that won gets the gradient; in a tie, the left one.
        addBinary(program, binary_eq, output, left, leftTerms);
        addBinary(program, binary_mul, leftTerms, upstream, leftTerms);
        addBinary(program, binary_sub, upstream, leftTerms, rightTerms);
    }
    addSum(program, leftTerms, leftGradient);
    addSum(program, rightTerms, rightGradient);
}

} // namespace

void addBinary(Program& program, dnnl::algorithm algorithm, const View& left, const View& right, const View& output,
               const dnnl::post_ops& postOps)
{
    const BroadcastShapes shapes = mergeAxes(left.shape(), right.shape());
    const dnnl::binary::primitive_desc binary(program.engine(), algorithm, denseLayout(shapes.left),
                                              denseLayout(shapes.right), denseLayout(shapes.output),
                                              attributes(postOps));
    // The fast kernel knows the patterns of up to three axes. Writing out a broadcast axis merges it with its
    // neighbours.
    if (gradeOf(binary) == Grade::Reference && shapes.output.size() > 3 && shapes.left == shapes.output) {
        Shape wider = shapes.right;
        const std::size_t axis = wider.size() - (wider.back() == 1 ? 1 : 2);
        wider[axis] = shapes.output[axis];
        const View expanded = program.allocate(wider);
        addExpansion(program, right.reshaped(shapes.right), expanded);
        addBinary(program, algorithm, left.reshaped(shapes.left), expanded, output, postOps);
        return;
    }
    program.add(binary, {{DNNL_ARG_SRC_0, left.reshaped(shapes.left)},
                         {DNNL_ARG_SRC_1, right.reshaped(shapes.right)},
                         {DNNL_ARG_DST, output.reshaped(shapes.output)}});
}

void plan(Program& program, const ops::Binary& op, const KernelTensors& tensors)
{
    const BroadcastShapes shapes = mergeAxes(tensors.inputs[0]->shape(), tensors.inputs[1]->shape());
    const View left = denseView(tensors.inputs[0], shapes.left);
    const View right = denseView(tensors.inputs[1], shapes.right);
    const View output = denseView(tensors.output, shapes.output);
    addForward(program, op.function, left, right, output);
    if (!tensors.training())
        return;
    // The binary primitive has no backward pass.
    program.markComposed();
    program.beginBackward();
    addBackward(program, op.function, left, right, output, tensors);
}

} // namespace layerbench::onednn
