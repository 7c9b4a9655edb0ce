#include "backends/onednn/recurrent/timeline.h"

#include "backends/onednn/arithmetic/steps.h"

namespace layerbench::onednn {
namespace {

/// oneDNN can run right to left, but then gives its outputs in the order of the input, and Keras does not.
void addOrdering(Program& program, const ops::Recurrence& op, const View& source, const View& destination)
{
    if (op.reverse && !op.keepsOrder)
        program.repeat(source.shape()[0], [&] { program.addCopy(source.slices(true), destination.slices()); });
    else
        program.addCopy(source, destination);
}

View lastComputed(const ops::Recurrence& op, const View& sequence)
{
    return sequence.part(0, op.reverse ? 0 : sequence.shape()[0] - 1, 1);
}

View byGate(const View& mixed, Index rows, Index units)
{
    return mixed.reshaped({rows, mixed.size() / rows / units, units}).withAxesSwapped(0, 1);
}

} // namespace

View sequenceView(const Tensor* tensor, Index batch, Index steps)
{
    return tensor ? denseView(tensor, {batch, steps, tensor->size() / batch / steps}).withAxesSwapped(0, 1) : View{};
}

View outputSequence(const ops::Recurrence& op, const Tensor* tensor, Index batch, Index steps)
{
    return sequenceView(tensor, batch, op.returnSequences ? steps : 1);
}

void addRecurrentOutput(Program& program, const ops::Recurrence& op, const View& hidden, const View& output)
{
    if (op.returnSequences)
        addOrdering(program, op, hidden, output);
    else
        program.addCopy(lastComputed(op, hidden), output);
}

View addHiddenGradient(Program& program, const ops::Recurrence& op, const View& upstream, Index steps)
{
    Shape shape = upstream.shape();
    shape[0] = steps;
    View gradient = program.filled(denseLayout(shape, Precision::f32), 0);
    if (op.returnSequences)
        addOrdering(program, op, upstream, gradient);
    else
        program.addCopy(upstream, lastComputed(op, gradient));
    return gradient;
}

View Timeline::allocateSaved(Index gates) const
{
    return program.allocate(Shape{training ? steps : 1, gates * rows, units});
}

void Timeline::addSplitting(const View& mixed, const View& gates) const
{
    const View source = byGate(mixed, rows, units);
    program.addCopy(source, gates.reshaped(source.shape()));
}

void Timeline::addMixing(const View& gates, const View& mixed) const
{
    const View destination = byGate(mixed, rows, units);
    program.addCopy(gates.reshaped(destination.shape()), destination);
}

void Timeline::add(const View& left, const View& right, const View& output) const
{
    addBinary(program, BinaryFunction::Add, left, right, output);
}

void Timeline::subtract(const View& left, const View& right, const View& output) const
{
    addBinary(program, BinaryFunction::Subtract, left, right, output);
}

void Timeline::multiply(const View& left, const View& right, const View& output) const
{
    addBinary(program, BinaryFunction::Multiply, left, right, output);
}

} // namespace layerbench::onednn
