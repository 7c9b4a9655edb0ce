#include "backends/onednn/arithmetic/broadcasting.h"
#include "backends/onednn/arithmetic/element_loops.h"
#include "backends/onednn/arithmetic/steps.h"
#include "backends/onednn/program/kernels.h"

namespace layerbench::onednn {
namespace {

using enum dnnl::algorithm;

BlockFunction loopOf(dnnl::algorithm algorithm)
{
    switch (algorithm) {
    case binary_add:
        return elementwise<2>(std::plus<float>());
    case binary_sub:
        return elementwise<2>(std::minus<float>());
    case binary_mul:
        return elementwise<2>(std::multiplies<float>());
    case binary_div:
        return elementwise<2>(std::divides<float>());
    case binary_max:
        return elementwise<2>([](float left, float right) { return left > right ? left : right; });
    case binary_min:
        return elementwise<2>([](float left, float right) { return left < right ? left : right; });
    case binary_ge:
        return elementwise<2>([](float left, float right) { return left >= right ? 1.0F : 0.0F; });
    case binary_le:
        return elementwise<2>([](float left, float right) { return left <= right ? 1.0F : 0.0F; });
    default:
        throw std::logic_error("This binary algorithm has no loop.");
    }
}

/// The output is like the left operand.
dnnl::binary::primitive_desc describeBinary(const Program& program, dnnl::algorithm algorithm, const View& left,
                                            const View& right, const Epilogue& epilogue)
{
    return {program.engine(), algorithm, left.layout, right.layout, left.layout, epilogue.attributesFor(left)};
}

void addBinaryPrimitive(Program& program, const dnnl::binary::primitive_desc& binary, const View& left,
                        const View& right, const View& output, const Epilogue& epilogue)
{
    program.add(binary, epilogue.operandsFor(
                            output, {{DNNL_ARG_SRC_0, left}, {DNNL_ARG_SRC_1, right}, {DNNL_ARG_DST, output}}));
}

/// The fast kernel broadcasts its second operand only, and in a few patterns. Returns whether this is one of them.
bool addFastBinary(Program& program, dnnl::algorithm algorithm, const View& left, const View& right, const View& output,
                   const Epilogue& epilogue)
{
    const BroadcastShapes shapes = mergeAxes(left.shape(), right.shape());
    if (shapes.left != shapes.output || (shapes.output.size() > 1 && isNarrow(shapes.output.back(), output.size())))
        return false;
    const View first = left.reshaped(shapes.left);
    const View second = right.reshaped(shapes.right);
    const dnnl::binary::primitive_desc binary = describeBinary(program, algorithm, first, second, epilogue);
    if (gradeOf(binary) == Grade::Reference && shapes.right != shapes.output)
        return false;
    addBinaryPrimitive(program, binary, first, second, output.reshaped(shapes.output), epilogue);
    return true;
}

/// Rows [batch, rows, 1, size] against matrices [batch, 1, others, size], as in additive attention. Each row meets a
/// matrix in a call of its own, which is a pattern that the fast kernel has.
bool addEachRowWithMatrix(Program& program, dnnl::algorithm algorithm, const View& rows, const View& matrices,
                          const View& output, const Epilogue& epilogue)
{
    constexpr Index fewestElementsPerCall = 4096;
    BroadcastShapes shapes = mergeAxes(rows.shape(), matrices.shape());
    for (Shape* shape : {&shapes.left, &shapes.right, &shapes.output}) {
        if (shape->size() == 3)
            shape->insert(shape->begin(), 1);
    }
    const Shape& whole = shapes.output;
    if (whole.size() != 4 || shapes.left != Shape{whole[0], whole[1], 1, whole[3]} ||
        shapes.right != Shape{whole[0], 1, whole[2], whole[3]} || whole[3] < fewestLanes || epilogue.readsMemory())
        return false;
    const Index size = whole[2] * whole[3];
    const Index calls = whole[0] * whole[1];
    if (size < fewestElementsPerCall || calls < omp_get_max_threads())
        return false;
    program.shareOut(calls, [&](Share share) {
        const auto own = [&](const View& view, Index count) {
            return view.reshaped({calls, count, whole[3]}).part(0, share.first, share.count).slices();
        };
        View matrix = matrices.reshaped({whole[2], whole[3]});
        matrix.shift = [=, rowCount = whole[1]](Index round) { return (share.first + round) / rowCount * size; };
        program.repeat(share.count, [&] {
            addBinaryPrimitive(program, describeBinary(program, algorithm, matrix, own(rows, 1), epilogue), matrix,
                               own(rows, 1), own(output, whole[2]), epilogue);
        });
    });
    return true;
}

void addAnyBinary(Program& program, dnnl::algorithm algorithm, const View& left, const View& right, const View& output,
                  const Epilogue& epilogue = {})
{
    const bool commutes =
        algorithm == binary_add || algorithm == binary_mul || algorithm == binary_max || algorithm == binary_min;
    if (!output || addFastBinary(program, algorithm, left, right, output, epilogue) ||
        (commutes && (addFastBinary(program, algorithm, right, left, output, epilogue) ||
                      addEachRowWithMatrix(program, algorithm, left, right, output, epilogue))))
        return;
    epilogue.requireEmpty();
    addElementLoop(program, {left, right}, output, loopOf(algorithm));
}

struct BinaryViews
{
    explicit BinaryViews(const KernelTensors& tensors)
        : shapes(mergeAxes(tensors.inputs[0]->shape(), tensors.inputs[1]->shape())),
          left(denseView(tensors.inputs[0], shapes.left)),
          right(denseView(tensors.inputs[1], shapes.right))
    {
    }

    BroadcastShapes shapes;
    View left;
    View right;
};

/// The gradient of the left operand of a maximum or a minimum, which it gets where it won or tied.
void addWinnerTerms(Program& program, BinaryFunction function, const BinaryViews& views, const View& upstream,
                    const View& terms)
{
    const dnnl::algorithm wins = function == BinaryFunction::Maximum ? binary_ge : binary_le;
    if (addFastBinary(program, wins, views.left, views.right, terms, Epilogue().combine(binary_mul, upstream)))
        return;
    addAnyBinary(program, wins, views.left, views.right, terms);
    addAnyBinary(program, binary_mul, terms, upstream, terms);
}

} // namespace

dnnl::algorithm algorithmOf(BinaryFunction function)
{
    constexpr std::array algorithms{binary_add, binary_sub, binary_mul, binary_div, binary_max, binary_min};
    return algorithms.at(static_cast<std::size_t>(function));
}

void addBinary(Program& program, BinaryFunction function, const View& left, const View& right, const View& output,
               const Epilogue& epilogue)
{
    addAnyBinary(program, algorithmOf(function), left, right, output, epilogue);
}

void addBinaryGradients(Program& program, BinaryFunction function, const KernelTensors& tensors)
{
    // The binary primitive has no backward pass.
    program.markComposed();
    const BinaryViews views(tensors);
    const View upstream = denseView(tensors.outputGradient, views.shapes.output);
    const View leftGradient = denseView(tensors.inputGradients[0], views.shapes.left);
    const View rightGradient = denseView(tensors.inputGradients[1], views.shapes.right);
    if (function == BinaryFunction::Add || function == BinaryFunction::Subtract) {
        addSum(program, upstream, leftGradient);
        const bool summed = views.shapes.right != views.shapes.output;
        if (summed || function == BinaryFunction::Add)
            addSum(program, upstream, rightGradient);
        if (function == BinaryFunction::Subtract)
            addScaling(program, -1, summed ? rightGradient : upstream, rightGradient);
        return;
    }

    const View leftTerms = program.staged(leftGradient, upstream.layout);
    const View rightTerms = rightGradient ? program.staged(rightGradient, upstream.layout) : View{};
    if (function == BinaryFunction::Multiply) {
        addAnyBinary(program, binary_mul, upstream, views.right, leftTerms);
        addAnyBinary(program, binary_mul, upstream, views.left, rightTerms);
    } else if (function == BinaryFunction::Divide) {
        addAnyBinary(program, binary_div, upstream, views.right, leftTerms);
        addAnyBinary(program, binary_mul, leftTerms, views.left, rightTerms);
    } else {
        addWinnerTerms(program, function, views, upstream, leftTerms);
        addAnyBinary(program, binary_sub, upstream, leftTerms, rightTerms);
    }
    addSum(program, leftTerms, leftGradient);
    addSum(program, rightTerms, rightGradient);
    if (function == BinaryFunction::Divide)
        addAnyBinary(program, binary_div, rightGradient, views.right, rightGradient, Epilogue().scale(-1));
}

void addExpansion(Program& program, const View& source, const View& destination, float factor)
{
    addElementLoop(program, {source}, destination, elementwise<1>([factor](float x) { return x * factor; }));
}

void plan(Program& program, const ops::Binary& op, const KernelTensors& tensors, const Epilogue& epilogue)
{
    const BinaryViews views(tensors);
    addBinary(program, op.function, views.left, views.right, denseView(tensors.output, views.shapes.output), epilogue);
    if (!tensors.training())
        return;
    program.beginBackward();
    addBinaryGradients(program, op.function, tensors);
}

} // namespace layerbench::onednn
