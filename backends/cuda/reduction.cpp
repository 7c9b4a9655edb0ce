#include "backends/cuda/ops.h"

namespace layerbench::cuda {
namespace {

/// Into how many parts each line is split, so that a large GPU has threads enough and they read side by side.
Index partsFor(const Lines& lines)
{
    constexpr Index wantedThreads = Index{1} << 17;
    constexpr Index fewestTerms = 16;
    const bool hasRowsEnough = lines.inner == 1 && (lines.outer >= 256 || lines.size <= 16384);
    if (hasRowsEnough || lines.count() * lines.size <= 16384)
        return 1;
    return std::max<Index>(1, std::min(wantedThreads / lines.count(), lines.size / fewestTerms));
}

} // namespace

void addReduction(Program& program, Reducing kernel, const View& result)
{
    if (!result)
        return;
    kernel.parts = partsFor(kernel.whole);
    if (kernel.parts > 1) {
        const Lines partial{kernel.whole.outer, kernel.parts, kernel.whole.inner};
        kernel.result = program.allocateSingles({partial.count(), partial.size}).array;
        program.add(kernel);
        kernel = {.whole = partial, .combine = kernel.combine, .x = kernel.result};
    }
    kernel.result = result.array;
    program.add(kernel);
}

void addSum(Program& program, const View& terms, const View& sums, float factor)
{
    if (!sums)
        return;
    if (sums.size() == terms.size()) {
        addMap(program, Formula{terms}.affine(factor), sums.reshaped(terms.shape));
        return;
    }
    const Walk walk(terms.shape, {terms.strides, sums.stridesIn(terms.shape)});
    Shape shape = walk.shape();
    Array partial = terms.array;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        if (walk.strides(1)[axis] != 0)
            continue;
        const auto [outer, size, inner] = splitAround(shape, {axis});
        shape[axis] = 1;
        const bool isLast = outer * inner == sums.size();
        const View next = isLast ? sums : program.allocateSingles(shape);
        addReduction(program, {.whole = {outer, size, inner}, .factor = isLast ? factor : 1, .x = partial}, next);
        partial = next.array;
    }
}

void plan(Program& program, const ops::Reduce& op, const KernelTensors& tensors)
{
    const auto [outer, size, inner] = splitAround(tensors.inputs[0]->shape(), op.axes);
    const float factor = op.reduction == Reduction::Mean ? 1 / static_cast<float>(size) : 1;
    const View input = viewOf(tensors.inputs[0]);
    const View output = viewOf(tensors.output);
    addReduction(program,
                 {.whole = {outer, size, inner}, .combine = {op.reduction}, .factor = factor, .x = input.array},
                 output);

    program.beginBackward();
    const View upstream = viewOf(tensors.outputGradient);
    const bool isSum = op.reduction == Reduction::Sum || op.reduction == Reduction::Mean;
    addMap(program,
           isSum
               ? Formula{upstream}.affine(factor)
               : Formula{input}.apply({.kind = Link::Kind::Equal}, output).combine(BinaryFunction::Multiply, upstream),
           viewAt(tensors.inputGradients, 0));
}

void plan(Program& program, const ops::MaskRows& op, const KernelTensors& tensors)
{
    const View input = viewOf(tensors.inputs[0]);
    const auto addMasking = [&](const View& source, const View& result) {
        const auto value = static_cast<float>(roundedTo(input.array.type, static_cast<float>(op.value)));
        program.add(RowMasking{input.size() / input.shape.back(), input.shape.back(), value, input.array, source.array,
                               result.array});
    };
    addMasking(input, viewOf(tensors.output));
    if (!tensors.training())
        return;
    program.beginBackward();
    addMasking(viewOf(tensors.outputGradient), viewAt(tensors.inputGradients, 0));
}

} // namespace layerbench::cuda
