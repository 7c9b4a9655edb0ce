#include "backends/onednn/recurrent/recurrent_cells.h"
#include "backends/onednn/recurrent/recurrent_primitive.h"
#include "backends/onednn/windows/convolution.h"

#include <deque>

namespace layerbench::onednn {
namespace {

View allRows(const View& sequence)
{
    const Index columns = sequence.shape().back();
    return sequence.reshaped({sequence.size() / columns, columns});
}

/// With some of the recurrent kernel's columns, and with a GRU's second bias.
class MatrixProduct : public StateProduct
{
public:
    MatrixProduct(Program& program, const KernelTensors& tensors, Index first, Index columns, bool hasBias)
        : m_program(program), m_tensors(tensors), m_first(first), m_columns(columns), m_hasBias(hasBias)
    {
    }

    void addForward(const View& state, const View& product, const Epilogue& epilogue) override
    {
        addProduct(m_program, state, kernel(m_tensors.inputs), product,
                   {bias(m_tensors.inputs).reshaped({1, m_columns}), epilogue, changesOf(m_tensors, 2)});
    }

    void addStateGradient(const View& productGradient, const View& stateGradient) override
    {
        addProduct(m_program, productGradient, kernel(m_tensors.inputs).transposed(), stateGradient,
                   {.right = Changes::EachCall});
    }

    void addWeightGradients(const View& states, const View& productGradients) override
    {
        onednn::addWeightGradients(m_program, allRows(states), allRows(productGradients),
                                   kernel(m_tensors.inputGradients), bias(m_tensors.inputGradients));
    }

private:
    View kernel(const std::vector<Tensor*>& tensors) const { return denseView(tensors[2]).part(1, m_first, m_columns); }
    View bias(const std::vector<Tensor*>& tensors) const
    {
        return m_hasBias ? denseView(tensors[3]).slice(1).part(0, m_first, m_columns) : View{};
    }

    Program& m_program;
    const KernelTensors& m_tensors;
    Index m_first;
    Index m_columns;
    bool m_hasBias;
};

class ImageProduct : public StateProduct
{
public:
    ImageProduct(Program& program, const Window& window, const KernelTensors& tensors)
        : m_tensors(tensors),
          m_space(tensors.inputs[0]->shape().begin() + 2, tensors.inputs[0]->shape().end() - 1),
          m_kernelGradient(
              kernelView(optionalAt(tensors.inputGradients, 1), window, tensors.inputs[0]->shape().back())),
          m_steps(program, window, kernelView(tensors.inputs[1], window, tensors.inputs[0]->shape().back()), {},
                  changesOf(tensors, 1))
    {
    }

    void addForward(const View& state, const View& product, const Epilogue& epilogue) override
    {
        m_steps.addForward(forwardKind(m_tensors), images(state), images(product), epilogue);
    }

    void addStateGradient(const View& productGradient, const View& stateGradient) override
    {
        m_steps.addInputGradient(images(productGradient), images(stateGradient));
    }

    void addWeightGradients(const View& states, const View& productGradients) override
    {
        m_steps.addWeightGradients(images(states), images(productGradients), m_kernelGradient, {});
    }

private:
    View images(const View& pixels) const
    {
        Shape shape = m_space;
        shape.push_back(pixels.shape().back());
        shape.insert(shape.begin(), pixels.size() / elementCount(shape));
        return pixels.reshaped(shape).asImages();
    }

    const KernelTensors& m_tensors;
    Shape m_space;
    View m_kernelGradient;
    ConvolutionSteps<ConvolutionPrimitives> m_steps;
};

/// Goes through the steps, from the sequence of the gates' terms to the output, and back to that sequence's gradient.
void planSteps(Timeline& time, ComposedCell& cell, const KernelTensors& tensors, const View& sums,
               const View& sumGradient)
{
    Program& program = time.program;
    // Each step would round the state several times over.
    program.requireSinglePrecision();
    program.markComposed();
    const Index batch = sums.shape()[1];
    const Shape stepShape{time.rows, sums.size() / time.steps / time.rows};
    const View states = time.allocateStates();
    program.repeat(time.steps, [&] {
        const View copy = program.allocate(time.now(sums).shape());
        program.addCopy(time.now(sums), copy);
        cell.addStep(copy.reshaped(stepShape), time.now(time.before(states)), time.now(time.after(states)));
    });
    addRecurrentOutput(program, time.op,
                       time.after(states).reshaped({time.steps, batch, time.rows / batch * time.units}),
                       outputSequence(time.op, tensors.output, batch, time.steps));
    if (!time.training)
        return;

    program.beginBackward();
    time.goesBack = true;
    const View upstream = addHiddenGradient(
        program, time.op, outputSequence(time.op, tensors.outputGradient, batch, time.steps), time.steps);
    const View gradient = time.allocateStep();
    const View stepGradients = program.allocate(Shape{time.steps, stepShape[0], stepShape[1]});
    program.addClear(gradient);
    cell.beginBackward();
    program.repeat(time.steps, [&] {
        time.add(gradient, time.now(upstream).reshaped(gradient.shape()), gradient);
        cell.addStepGradient(time.now(time.before(states)), time.now(time.after(states)), gradient,
                             time.now(stepGradients));
    });
    cell.addWeightGradients(time.before(states), stepGradients);
    program.addCopy(stepGradients.reshaped(sums.shape()), sumGradient);
}

} // namespace

void plan(Program& program, const ops::Recurrent& op, const KernelTensors& tensors)
{
    using enum ops::Recurrent::Cell;
    if (hasRecurrentPrimitive(op)) {
        planRecurrentPrimitive(program, op, tensors);
        return;
    }
    const auto [batch, steps, features, units] = recurrentSizes(tensors.inputs[0]->shape(), tensors.inputs[2]->shape());
    const Index columns = gateCount(op.cell) * units;
    Timeline time{program, op, steps, batch, units, tensors.training()};
    std::deque<MatrixProduct> products;
    const auto product = [&](Index first, Index count) {
        return &products.emplace_back(program, tensors, first, count, op.cell == Gru && tensors.inputs.size() > 3);
    };
    std::unique_ptr<ComposedCell> cell;
    if (op.cell == Lstm || op.cell == Simple)
        cell = (op.cell == Lstm ? makeLstmCell : makeSimpleCell)(time, *product(0, columns));
    else
        cell = makeGruCell(time, {product(0, units), product(units, units), product(2 * units, units)}, op.cell != Gru);

    const View input = denseView(tensors.inputs[0], {batch * steps, features});
    const View kernel = denseView(tensors.inputs[1]);
    const View sums = program.allocate(Shape{batch * steps, columns});
    const View sequence = sums.reshaped({batch, steps, columns}).withAxesSwapped(0, 1);
    addProduct(program, input, kernel, sums,
               {.bias = denseView(optionalAt(tensors.inputs, 3), {1, columns}), .right = changesOf(tensors, 1)});
    // The sums have served by then, so their gradient takes their place.
    planSteps(time, *cell, tensors, sequence, sequence);
    if (!tensors.training())
        return;
    addProduct(program, sums, kernel.transposed(), denseView(tensors.inputGradients[0], input.shape()));
    addWeightGradients(program, input, sums, denseView(tensors.inputGradients[1]),
                       denseView(optionalAt(tensors.inputGradients, 3), {columns}));
}

void plan(Program& program, const ops::ConvolutionalLstm& op, const KernelTensors& tensors)
{
    const Shape& shape = tensors.inputs[0]->shape();
    const Index batch = shape[0];
    const Index steps = shape[1];
    const Index filters = shape.back() / gateCount(ops::Recurrent::Cell::Lstm);
    Timeline time{program, op, steps, tensors.inputs[0]->size() / steps / shape.back(), filters, tensors.training()};
    ImageProduct product(program, op.window, tensors);
    const auto makeCell = hasUsualActivations(op) ? makeLstmLoopCell : makeLstmCell;
    planSteps(time, *makeCell(time, product), tensors, sequenceView(tensors.inputs[0], batch, steps),
              sequenceView(optionalAt(tensors.inputGradients, 0), batch, steps));
}

} // namespace layerbench::onednn
