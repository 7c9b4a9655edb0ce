#include "backends/loops/shares.h"
#include "backends/onednn/program/kernels.h"

#include <algorithm>

namespace layerbench::onednn {
namespace {

/// A reorder copies long contiguous runs in short pieces, at half the speed of memcpy.
void addRunCopy(Program& program, const View& source, const View& destination)
{
    const Shape shape = source.shape();
    if (shape.back() < loops::fewestSharedElements) {
        program.addCopy(source, destination);
        return;
    }
    const auto copy = [=, from = source.layout.get_strides(), to = destination.layout.get_strides(),
                       width = source.elementBytes()](Index round) {
        const auto at = [&](const View& view, const Shape& strides, Index position) {
            return view.buffer->data<std::byte>() +
                   (view.position(round) + stridedOffset(position, shape, strides)) * width;
        };
        loops::forEachShare(elementCount(shape), 1, [&](Index first, Index end) {
            for (Index count = 0; first < end; first += count) {
                count = std::min(end - first, shape.back() - first % shape.back());
                std::copy_n(at(source, from, first), count * width, at(destination, to, first));
            }
        });
    };
    program.addHostLoopOfAnyType(copy);
}

/// Where the smaller of two tensors lies in the larger. An axis with no margins is merged into the one before.
struct Inset
{
    Inset(const Shape& largeShape, const Shape& smallShape, const Shape& margins)
    {
        for (std::size_t axis = 0; axis < largeShape.size(); ++axis) {
            if (largeShape[axis] != smallShape[axis]) {
                large.push_back(largeShape[axis]);
                small.push_back(smallShape[axis]);
                before.push_back(std::abs(margins[axis]));
                continue;
            }
            for (Shape* shape : {&large, &small, &before})
                shape->back() *= largeShape[axis];
        }
    }

    View within(const Tensor* tensor) const
    {
        View view = denseView(tensor, large);
        for (std::size_t axis = 0; axis < large.size(); ++axis)
            view = view.part(axis, before[axis], small[axis]);
        return view;
    }

    void addCropping(Program& program, const Tensor* source, const Tensor* destination) const
    {
        addRunCopy(program, within(source), denseView(destination, small));
    }

    void addPadding(Program& program, const Tensor* source, const Tensor* destination) const
    {
        for (std::size_t axis = 0; axis < large.size(); ++axis) {
            const auto [outer, size, inner] = splitAround(large, {axis});
            const View rows = denseView(destination, {outer, size * inner});
            const Index end = before[axis] + small[axis];
            if (before[axis] > 0)
                program.addClear(rows.part(1, 0, before[axis] * inner));
            if (end < size)
                program.addClear(rows.part(1, end * inner, (size - end) * inner));
        }
        addRunCopy(program, denseView(source, small), within(destination));
    }

    Shape large{1};
    Shape small{1};
    Shape before{0};
};

/// oneDNN transposes in blocks of 8 by 8 only where both contiguous axes hold whole blocks, so remainders go apart.
void addTransposition(Program& program, const View& source, const View& destination)
{
    constexpr Index block = 8;
    const Shape shape = source.shape();
    for (std::size_t axis = 0; axis < shape.size() && source.size() >= loops::fewestSharedElements; ++axis) {
        const Index rest = shape[axis] % block;
        const Index whole = shape[axis] - rest;
        const bool crosses = (source.layout.get_strides()[axis] == 1) != (destination.layout.get_strides()[axis] == 1);
        if (crosses && rest > 0 && whole >= 4 * block) {
            addTransposition(program, source.part(axis, 0, whole), destination.part(axis, 0, whole));
            program.addCopy(source.part(axis, whole, rest), destination.part(axis, whole, rest));
            return;
        }
    }
    program.addCopy(source, destination);
}

} // namespace

void plan(Program& program, const ops::Transpose& op, const KernelTensors& tensors)
{
    const Shape inputStrides = denseStrides(tensors.inputs[0]->shape());
    Shape strides;
    for (const std::size_t axis : op.axes)
        strides.push_back(inputStrides[axis]);
    const Layout permuted = denseView(tensors.output).withStrides(tensors.output->shape(), strides).layout;
    addTransposition(program, denseView(tensors.inputs[0]).withLayout(permuted), denseView(tensors.output));
    if (!tensors.training())
        return;
    program.beginBackward();
    addTransposition(program, denseView(tensors.outputGradient),
                     denseView(tensors.inputGradients[0]).withLayout(permuted));
}

void plan(Program& program, const ops::Pad& op, const KernelTensors& tensors)
{
    const Shape& input = tensors.inputs[0]->shape();
    const Shape& output = tensors.output->shape();
    const bool grows = tensors.output->size() > tensors.inputs[0]->size();
    const Inset inset(grows ? output : input, grows ? input : output, op.before);
    const auto addMove = [&](bool pads, const Tensor* source, const Tensor* destination) {
        if (pads)
            inset.addPadding(program, source, destination);
        else
            inset.addCropping(program, source, destination);
    };
    addMove(grows, tensors.inputs[0], tensors.output);
    if (!tensors.training())
        return;
    program.beginBackward();
    addMove(!grows, tensors.outputGradient, tensors.inputGradients[0]);
}

void plan(Program& program, const ops::Concatenate& op, const KernelTensors& tensors)
{
    const Index outer = splitAround(tensors.output->shape(), {op.axis}).outer;
    const auto rows = [&](const Tensor* tensor) {
        return tensor ? denseView(tensor, {outer, tensor->size() / outer}) : View{};
    };
    std::vector<Layout> layouts;
    Operands operands{{DNNL_ARG_DST, rows(tensors.output)}};
    for (const Tensor* input : tensors.inputs) {
        operands.emplace_back(DNNL_ARG_MULTIPLE_SRC + static_cast<int>(layouts.size()), rows(input));
        layouts.push_back(rows(input).layout);
    }
    program.add(dnnl::concat::primitive_desc(program.engine(), rows(tensors.output).layout, 1, layouts, attributes()),
                operands);
    if (!tensors.training())
        return;

    program.beginBackward();
    Index first = 0;
    for (std::size_t number = 0; number < tensors.inputs.size(); ++number) {
        const Index columns = tensors.inputs[number]->size() / outer;
        program.addCopy(rows(tensors.outputGradient).part(1, first, columns), rows(tensors.inputGradients[number]));
        first += columns;
    }
}

void plan(Program& program, const ops::Transfer& /*op*/, const KernelTensors& tensors)
{
    const Shape flat{tensors.output->size()};
    program.addCopy(denseView(tensors.inputs[0], flat), denseView(tensors.output, flat));
    if (!tensors.training())
        return;
    program.beginBackward();
    program.addCopy(denseView(tensors.outputGradient, flat), denseView(tensors.inputGradients[0], flat));
}

} // namespace layerbench::onednn
