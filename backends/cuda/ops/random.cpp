#include "backends/cuda/program/ops.h"

#include <random>

namespace layerbench::cuda {
namespace {

/// A key that each call replaces before it draws.
const std::uint64_t* addKey(Program& program)
{
    std::random_device entropy;
    const std::uint64_t seed = std::uniform_int_distribution<std::uint64_t>()(entropy);
    auto* key = static_cast<std::uint64_t*>(program.allocateBytes(sizeof seed));
    program.setDrawKeyAddress(key);
    program.setDrawKey(seed);
    program.add(NextKey{key});
    return key;
}

Noising addNoising(Program& program, const View& result, const Shape& drawShape)
{
    const Walk walk(result.shape, {result.strides, broadcastStrides(drawShape, result.shape)});
    return {.key = addKey(program),
            .axes = walk.axes(),
            .width = walk.shape().empty() ? 1 : widthFor({}, {walk.shape().back()}),
            .drawStrides = perAxis(walk.strides(1)),
            .result = result.array};
}

} // namespace

void plan(Program& program, const ops::Noise& op, const KernelTensors& tensors)
{
    Noising kernel = addNoising(program, viewOf(tensors.output), op.drawShape);
    kernel.input = viewOf(tensors.inputs[0]).array;
    kernel.kind = op.kind;
    kernel.rate = static_cast<float>(op.rate);
    kernel.factor = static_cast<float>(op.factor);
    kernel.offset = static_cast<float>(op.offset);
    kernel.dropped = static_cast<float>(op.dropped);
    kernel.deviation = static_cast<float>(op.deviation);
    program.add(kernel);
    if (!tensors.training())
        return;

    program.beginBackward();
    const View upstream = viewOf(tensors.outputGradient);
    const View gradient = viewAt(tensors.inputGradients, 0);
    if (op.kind == ops::Noise::Kind::GaussianAddition) {
        addCopy(program, upstream, gradient);
        return;
    }
    kernel.input = upstream.array;
    kernel.result = gradient.array;
    kernel.offset = kernel.dropped = 0;
    program.add(kernel);
}

void plan(Program& program, const ops::Uniform& op, const KernelTensors& tensors)
{
    program.add(addNoising(program, viewOf(tensors.output), op.shape));
}

void plan(Program& program, const ops::RandomRotation& op, const KernelTensors& tensors)
{
    if (tensors.training())
        throw unsupported("A random rotation prepares data, and has no backward pass.");
    const View input = viewOf(tensors.inputs[0]);
    const auto size = [&](std::size_t axis) { return static_cast<int>(input.shape[axis]); };
    program.add(Rotating{addKey(program), size(0), size(1), size(2), size(3), widthFor({}, {size(3)}),
                         static_cast<float>(op.lowestAngle), static_cast<float>(op.highestAngle), op.fill,
                         static_cast<float>(op.fillValue), input.array, viewOf(tensors.output).array});
}

} // namespace layerbench::cuda
