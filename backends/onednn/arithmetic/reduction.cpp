#include "backends/loops/shares.h"
#include "backends/onednn/arithmetic/broadcasting.h"
#include "backends/onednn/arithmetic/element_loops.h"
#include "backends/onednn/arithmetic/steps.h"
#include "backends/onednn/program/kernels.h"

#include <algorithm>
#include <numeric>

namespace layerbench::onednn {
namespace {

/// The primitive calls its kernel once for each row.
void addShortRowLoop(Program& program, Reduction reduction, const View& rows, const View& results)
{
    program.addHostLoop([=, count = results.size(), size = rows.shape()[1]](Index round) {
        const float* elements = rows.data(round);
        float* totals = results.data(round);
        const float factor = weightOfTerm(reduction, size);
        const auto reduce = [&](auto combine) {
            loops::forEachItem(count, size, [=](Index row) {
                const float* first = elements + row * size;
                totals[row] = factor * std::accumulate(first + 1, first + size, *first, combine);
            });
        };
        if (reduction == Reduction::Maximum)
            reduce(std::ranges::max);
        else if (reduction == Reduction::Minimum)
            reduce(std::ranges::min);
        else
            reduce(std::plus());
    });
}

/// The sum primitive, which takes each row as an operand of its own.
void addSumOfRows(Program& program, const View& rows, const View& sums)
{
    const auto count = static_cast<int>(rows.shape()[0]);
    Operands operands{{DNNL_ARG_DST, sums}};
    for (int row = 0; row < count; ++row)
        operands.emplace_back(DNNL_ARG_MULTIPLE_SRC + row, rows.slice(row));
    program.add(dnnl::sum::primitive_desc(program.engine(), sums.layout, std::vector(count, 1.0F),
                                          std::vector(count, sums.layout), attributes()),
                operands);
}

/// [outer, size, inner] to [outer, 1, inner].
void addReduction(Program& program, Reduction reduction, AxisSplit split, const View& input, const View& output)
{
    using enum dnnl::algorithm;
    constexpr std::array algorithms{reduction_sum, reduction_mean, reduction_max, reduction_min};
    const View terms = input.reshaped({split.outer, split.size, split.inner});
    const View results = output.reshaped({split.outer, 1, split.inner});
    if (split.size == 1) {
        program.addCopy(terms, results);
        return;
    }
    if (split.inner == 1 && split.size < 2 * fewestLanes && program.isSinglePrecision()) {
        addShortRowLoop(program, reduction, terms, results);
        return;
    }
    constexpr Index mostOperands = 16; // beyond these, the sum primitive falls back to a reorder for each
    if (reduction == Reduction::Sum && split.outer == 1 && split.size <= mostOperands) {
        addSumOfRows(program, terms.slice(0), output.reshaped({split.inner}));
        return;
    }
    // The fast kernel is for the last axes only, and gives each result to one thread.
    if (split.inner == 1 && (split.outer >= omp_get_max_threads() || terms.size() < loops::fewestSharedElements)) {
        const View rows = input.reshaped({split.outer, split.size});
        const View totals = output.reshaped({split.outer, 1});
        const dnnl::reduction::primitive_desc primitive(program.engine(),
                                                        algorithms.at(static_cast<std::size_t>(reduction)), rows.layout,
                                                        totals.layout, 0, 0, attributes());
        if (gradeOf(primitive) == Grade::Specialized) {
            program.add(primitive, {{DNNL_ARG_SRC, rows}, {DNNL_ARG_DST, totals}});
            return;
        }
    }
    addReductionLoop(program, reduction, {terms}, results);
}

/// What frameworks call for global pooling. The axis becomes the height, since the kernel unrolls the width.
bool planAsPooling(Program& program, Reduction reduction, AxisSplit split, const KernelTensors& tensors)
{
    if (split.inner < fewestLanes || (reduction != Reduction::Mean && reduction != Reduction::Maximum))
        return false;
    const auto algorithm =
        reduction == Reduction::Mean ? dnnl::algorithm::pooling_avg_include_padding : dnnl::algorithm::pooling_max;
    const View input = denseView(tensors.inputs[0], {split.outer, split.size, 1, split.inner}).asImages();
    const View output = denseView(tensors.output, {split.outer, 1, 1, split.inner}).asImages();
    const dnnl::pooling_forward::primitive_desc pooling(program.engine(), dnnl::prop_kind::forward_inference, algorithm,
                                                        input.layout, output.layout, {1, 1}, {split.size, 1}, {0, 0},
                                                        {0, 0}, {0, 0}, attributes(), mayBeMissing);
    if (gradeOf(pooling) != Grade::Specialized)
        return false;
    program.add(pooling, {{DNNL_ARG_SRC, input}, {DNNL_ARG_DST, output}});
    return true;
}

/// The reduction primitive adds each row into a single vector, so every addition waits for the one before.
/// A product with a constant column does not.
bool planAsProduct(Program& program, Reduction reduction, AxisSplit split, const KernelTensors& tensors)
{
    constexpr Index fewestRowsAndColumns = 64;
    if (tensors.mode == Mode::Eager || split.inner > 1 || std::min(split.outer, split.size) < fewestRowsAndColumns ||
        (reduction != Reduction::Sum && reduction != Reduction::Mean))
        return false;
    program.markComposed();
    // The factor of a mean comes last, since a half type would round it.
    ProductOptions options{.right = Changes::Never};
    if (reduction == Reduction::Mean)
        options.epilogue.scale(weightOfTerm(reduction, split.size));
    addProduct(program, denseView(tensors.inputs[0], {split.outer, split.size}),
               program.filled(Shape{split.size, 1}, 1), denseView(tensors.output, {split.outer, 1}), options);
    return true;
}

} // namespace

void addSum(Program& program, const View& terms, const View& sums)
{
    if (!sums)
        return;
    const BroadcastShapes shapes = mergeAxes(terms.shape(), sums.shape());
    Shape shape = shapes.left;
    View partial = terms;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        if (shape[axis] == shapes.right[axis])
            continue;
        const AxisSplit split = splitAround(shape, {axis});
        shape[axis] = 1;
        const View next = shape == shapes.right ? sums : program.allocate(denseLayout(shape, terms.precision()));
        addReduction(program, Reduction::Sum, split, partial, next);
        partial = next;
    }
    program.addCopy(partial.reshaped(shape), sums.reshaped(shape));
}

void plan(Program& program, const ops::Reduce& op, const KernelTensors& tensors)
{
    const AxisSplit split = splitAround(tensors.inputs[0]->shape(), op.axes);
    const View input = denseView(tensors.inputs[0], {split.outer, split.size, split.inner});
    const View output = denseView(tensors.output, {split.outer, 1, split.inner});
    if (!planAsPooling(program, op.reduction, split, tensors) && !planAsProduct(program, op.reduction, split, tensors))
        addReduction(program, op.reduction, split, input, output);
    if (!tensors.training())
        return;

    // The reduction primitive has no backward pass, and that of pooling clears the gradient before it adds to it.
    program.beginBackward();
    const View upstream = denseView(tensors.outputGradient, output.shape());
    const View gradient = denseView(tensors.inputGradients[0], input.shape());
    if (op.reduction == Reduction::Sum || op.reduction == Reduction::Mean) {
        addExpansion(program, upstream, gradient, weightOfTerm(op.reduction, split.size));
    } else {
        addElementLoop(program, {input, output, upstream}, gradient,
                       elementwise<3>([](float x, float extreme, float share) { return x == extreme ? share : 0; }));
    }
}

} // namespace layerbench::onednn
