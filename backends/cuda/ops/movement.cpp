#include "backends/cuda/program/ops.h"

namespace layerbench::cuda {
namespace {

/// Where the two views are contiguous along different axes. Along a short one, the caches gather what threads miss.
bool addTransposition(Program& program, const View& source, const View& destination)
{
    Walk walk(destination.shape, {source.stridesIn(destination.shape), destination.strides});
    const auto contiguousAxis = [&](std::size_t number) {
        return static_cast<std::size_t>(std::ranges::find(walk.strides(number), 1) - walk.strides(number).begin());
    };
    const std::size_t across = contiguousAxis(0);
    const std::size_t down = contiguousAxis(1);
    if (across == down || std::max(across, down) == walk.shape().size() ||
        std::min(walk.shape()[across], walk.shape()[down]) < Transposition::squaresDown)
        return false;

    Transposition kernel{.rows = static_cast<int>(walk.shape()[down]),
                         .columns = static_cast<int>(walk.shape()[across]),
                         .rowStride = static_cast<int>(walk.strides(0)[down]),
                         .columnStride = static_cast<int>(walk.strides(1)[across])};
    walk.remove(std::max(across, down));
    walk.remove(std::min(across, down));
    kernel.matrices = walk.axes();
    kernel.source = walk.strided(0, source.array);
    kernel.destination = walk.strided(1, destination.array);
    Shape multiples{kernel.rows, kernel.columns, kernel.rowStride, kernel.columnStride};
    for (const std::size_t number : {0, 1})
        multiples.insert(multiples.end(), walk.strides(number).begin(), walk.strides(number).end());
    kernel.width = widthFor({source.array, destination.array}, multiples);
    program.add(kernel);
    return true;
}

Lookup lookupOf(const KernelTensors& tensors, const View& table, const View& rows)
{
    return {static_cast<const std::int32_t*>(viewOf(tensors.inputs[0]).array.data), rows.size(),
            static_cast<int>(table.shape[1]), table.array, rows.array};
}

/// Pinned, which is what the copy engines need to run at full speed and without the CPU.
void moveToHost(const Context& context, const Tensor* tensor)
{
    if (!tensor)
        return;
    void* raw = nullptr;
    check(cudaMallocHost(&raw, tensor->byteSize()), Message("cudaMallocHost of %1 bytes").arg(tensor->byteSize()));
    Handle<void*, cudaFreeHost> pinned(raw);
    context.download(viewOf(tensor).array.data, {static_cast<std::byte*>(raw), tensor->byteSize()});
    *static_cast<const DeviceTensor*>(tensor)->storage = std::move(pinned);
}

} // namespace

void addTransfer(Program& program, const View& source, const View& destination, cudaMemcpyKind kind)
{
    const char* name = kind == cudaMemcpyDeviceToDevice ? "cudaMemcpyAsync" : "cudaMemcpyAsync with pinned memory";
    program.addCall(name, [=, stream = program.context().stream()] {
        check(cudaMemcpyAsync(destination.array.data, source.array.data, source.byteSize(), kind, stream),
              "cudaMemcpyAsync");
    });
}

void addCopy(Program& program, const View& source, const View& destination)
{
    if (destination && !addTransposition(program, source, destination))
        addMap(program, {source}, destination);
}

View addDenseCopy(Program& program, const View& view)
{
    View dense = view.reshaped(view.shape);
    if (view.stridesIn(view.shape) != dense.stridesIn(view.shape)) {
        dense = program.allocate(view.shape, view.array.type);
        addCopy(program, view, dense);
    }
    return dense;
}

void addPadding(Program& program, const View& source, const Shape& shifts, const View& result)
{
    if (!result)
        return;
    // An axis with no margins is merged into the one before.
    Shape from;
    Shape to;
    Shape moves;
    for (std::size_t axis = 0; axis < shifts.size(); ++axis) {
        const bool merges = axis > 0 && shifts[axis] == 0 && source.shape[axis] == result.shape[axis];
        if (!merges) {
            from.push_back(source.shape[axis]);
            to.push_back(result.shape[axis]);
            moves.push_back(shifts[axis]);
            continue;
        }
        for (Shape* numbers : {&from, &to, &moves})
            numbers->back() *= source.shape[axis];
    }
    program.add(Padding{.axes = {static_cast<int>(to.size()), perAxis(to)},
                        .width = widthFor({source.array, result.array}, {from.back(), to.back(), moves.back()}),
                        .sourceSizes = perAxis(from),
                        .shifts = perAxis(moves),
                        .source = {source.array, perAxis(source.reshaped(from).strides)},
                        .result = result.array});
}

View addSingles(Program& program, const View& weights, bool isConstant, Index size, float absent)
{
    if (weights && weights.array.type == DataType::F32)
        return weights.reshaped({size});
    View singles = program.allocateSingles({size});
    if (weights)
        program.prepare(isConstant, [&] { addCopy(program, weights.reshaped({size}), singles); });
    else
        program.prepare(true, [&] { addMap(program, Formula{singles}.affine(1, absent), singles); });
    return singles;
}

void plan(Program& program, const ops::Transpose& op, const KernelTensors& tensors)
{
    addCopy(program, viewOf(tensors.inputs[0]).permuted(op.axes), viewOf(tensors.output));
    std::vector<std::size_t> inverse(op.axes.size());
    for (std::size_t axis = 0; axis < inverse.size(); ++axis)
        inverse[op.axes[axis]] = axis;
    program.beginBackward();
    addCopy(program, viewOf(tensors.outputGradient).permuted(inverse), viewAt(tensors.inputGradients, 0));
}

void plan(Program& program, const ops::Pad& op, const KernelTensors& tensors)
{
    addPadding(program, viewOf(tensors.inputs[0]), op.before, viewOf(tensors.output));
    Shape back = op.before;
    std::ranges::transform(back, back.begin(), std::negate());
    program.beginBackward();
    addPadding(program, viewOf(tensors.outputGradient), back, viewAt(tensors.inputGradients, 0));
}

void plan(Program& program, const ops::Concatenate& op, const KernelTensors& tensors)
{
    Index first = 0;
    for (std::size_t number = 0; number < tensors.inputs.size(); ++number) {
        const View input = viewOf(tensors.inputs[number]);
        const Index count = input.shape[op.axis];
        program.beginForward();
        addCopy(program, input, viewOf(tensors.output).part(op.axis, first, count));
        program.beginBackward();
        addCopy(program, viewOf(tensors.outputGradient).part(op.axis, first, count),
                viewAt(tensors.inputGradients, number));
        first += count;
    }
}

void plan(Program& program, const ops::Gather& /*op*/, const KernelTensors& tensors)
{
    const View table = viewOf(tensors.inputs[1]);
    const View rows = viewOf(tensors.output);
    program.add(GatherRows{lookupOf(tensors, table, rows), widthFor({table.array, rows.array}, {table.shape[1]})});
    if (!tensors.training())
        return;

    program.beginBackward();
    const View gradient = viewAt(tensors.inputGradients, 1);
    const bool isSingle = gradient.array.type == DataType::F32;
    const View sums = isSingle ? gradient : program.allocateSingles(gradient.shape);
    program.addClear(sums);
    program.add(ScatterRows{lookupOf(tensors, sums, viewOf(tensors.outputGradient))});
    if (!isSingle)
        addCopy(program, sums, gradient);
}

void plan(Program& program, const ops::Transfer& op, const KernelTensors& tensors)
{
    moveToHost(program.context(), op.toHost ? tensors.output : tensors.inputs[0]);
    moveToHost(program.context(), op.toHost ? tensors.outputGradient : tensors.inputGradients[0]);
    addTransfer(program, viewOf(tensors.inputs[0]), viewOf(tensors.output));
    if (!tensors.training())
        return;
    program.beginBackward();
    addTransfer(program, viewOf(tensors.outputGradient), viewAt(tensors.inputGradients, 0));
}

} // namespace layerbench::cuda
