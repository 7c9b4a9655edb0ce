#include "backends/cuda/program/ops.h"

namespace layerbench::cuda {
namespace {

constexpr Index wantedThreads = Index{1} << 17;

/// Into how many parts each row is split, so that a large GPU has threads enough.
Index partsFor(const Lines& rows)
{
    constexpr Index fewestTerms = 16;
    if (rows.outer >= 256 || rows.size <= 16384)
        return 1;
    return std::min(wantedThreads / rows.outer, rows.size / fewestTerms);
}

/// One launch, which gives the partial results of the parts if it is allowed any.
View addReductionStage(Program& program, const Lines& whole, const Terms& terms, const View& result, bool maySplit)
{
    Columns columns = columnsOf(whole, {terms.x, terms.y, result.array});
    columns.parts = !maySplit ? 1 : whole.inner == 1 ? partsFor(whole) : columns.parts;
    const View written =
        columns.parts > 1 ? program.allocateSingles({whole.outer, columns.parts, whole.inner}) : result;
    if (whole.inner == 1)
        program.add(RowReducing{whole, columns.parts, terms, written.array});
    else
        program.add(ColumnReducing{columns, terms, written.array});
    return written;
}

} // namespace

Columns columnsOf(const Lines& whole, std::initializer_list<Array> arrays)
{
    // Below these, a second launch costs more than it saves.
    constexpr Index fewestRows = 512;
    constexpr Index fewestTerms = 4;
    Columns columns{whole, widthFor(arrays, {whole.inner})};
    if (whole.size > fewestRows) {
        const Index wantedMembers = std::min(wantedThreads / columns.lineCount(), whole.size / fewestTerms);
        columns.parts = std::max<Index>(1, wantedMembers / Columns::tileMembers);
    }
    return columns;
}

void addReduction(Program& program, const Lines& whole, const Terms& terms, const View& result)
{
    if (!result)
        return;
    const View parts = addReductionStage(program, whole, terms, result, true);
    if (parts.array.data != result.array.data) {
        addReductionStage(program, {whole.outer, parts.shape[1], whole.inner},
                          {.combine = terms.combine, .x = parts.array}, result, false);
    }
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
        addReduction(program, {outer, size, inner}, {.factor = isLast ? factor : 1, .x = partial}, next);
        partial = next.array;
    }
}

void plan(Program& program, const ops::Reduce& op, const KernelTensors& tensors)
{
    const auto [outer, size, inner] = splitAround(tensors.inputs[0]->shape(), op.axes);
    const float factor = op.reduction == Reduction::Mean ? 1 / static_cast<float>(size) : 1;
    const View input = viewOf(tensors.inputs[0]);
    const View output = viewOf(tensors.output);
    addReduction(program, {outer, size, inner}, {.combine = {op.reduction}, .factor = factor, .x = input.array},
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
