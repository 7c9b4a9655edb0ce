#include "backends/onednn/lstm.h"

namespace layerbench::onednn {
namespace {

View byStep(const Tensor* sequence)
{
    return denseView(sequence, sequence->shape()).withAxesSwapped(0, 1);
}

/// oneDNN can run right to left, but then gives its outputs in the order of the input, and Keras does not.
void addReversal(Program& program, const View& source, const View& destination)
{
    program.repeat(source.shape()[0], [&] { program.addCopy(source.slicesBackwards(), destination.slices()); });
}

} // namespace

void plan(Program& program, const ops::Recurrent& op, const KernelTensors& tensors)
{
    const RecurrentSizes sizes = recurrentSizes(tensors.inputs[0]->shape(), tensors.inputs[2]->shape());
    const bool standard = op.activation == UnaryFunction::Tanh && op.gateActivation == UnaryFunction::Sigmoid;
    const auto lstm = standard ? makePrimitiveLstm(program, tensors) : makeComposedLstm(program, op, tensors);

    const Layout inputLayout = denseLayout({sizes.steps, sizes.batch, sizes.features});
    const auto stage = [&](const Tensor* tensor) {
        return op.reverse ? program.allocate(inputLayout) : program.staged(byStep(tensor), inputLayout);
    };
    const auto transfer = [&](const View& source, const View& destination) {
        if (op.reverse)
            addReversal(program, source, destination);
        else
            program.addCopy(source, destination);
    };

    const View input = stage(tensors.inputs[0]);
    transfer(byStep(tensors.inputs[0]), input);
    const View hidden = lstm->addForward(input);
    if (op.returnSequences)
        program.addCopy(hidden, byStep(tensors.output));
    else
        program.addCopy(hidden.slice(sizes.steps - 1), denseView(tensors.output, {sizes.batch, sizes.units}));
    if (!tensors.training())
        return;

    program.beginBackward();
    const View hiddenGradient = op.returnSequences ? program.converted(byStep(tensors.outputGradient), hidden.layout)
                                                   : program.filled(hidden.shape(), 0);
    if (!op.returnSequences) {
        program.addCopy(denseView(tensors.outputGradient, {sizes.batch, sizes.units}),
                        hiddenGradient.slice(sizes.steps - 1));
    }
    const View inputGradient = stage(tensors.inputGradients[0]);
    lstm->addBackward(hiddenGradient, inputGradient);
    transfer(inputGradient, byStep(tensors.inputGradients[0]));
}

} // namespace layerbench::onednn
