/// Recurrent layers that ONNX has no op for, written step by step, as an exporter writes a loop in Python.
#include "core/graph/op_geometry.h"
#include "core/onnx/writing/op_writers.h"
#include "core/onnx/writing/wanted_layouts.h"
#include "core/protocol/failure.h"

namespace layerbench::writing {
namespace {

/// Each step has a dozen nodes, and the runtime's optimiser takes long over very many.
constexpr Index mostUnrolledSteps = 1000;

/// Both are [batch, units, space...].
struct CellState
{
    Name hidden;
    Name memory;
};

/// Takes the gates' terms from the input, as [batch, gates * units, space...].
using Advance = std::function<CellState(const Name& terms, const CellState& before)>;
using StateProduct = std::function<Name(const Name& hidden)>;

Advance lstmCell(Translation& model, const ops::Recurrence& op, const StateProduct& product)
{
    return [&model, op, product](const Name& terms, const CellState& before) {
        const Names sums = model.split(model.add("Add", {product(before.hidden), terms}), 1, 4);
        const auto gated = [&](std::size_t gate, const Name& value) {
            return model.add("Mul", {addFunction(model, op.gateActivation, sums[gate]), value});
        };
        const Name memory =
            model.add("Add", {gated(1, before.memory), gated(0, addFunction(model, op.activation, sums[2]))});
        return CellState{gated(3, addFunction(model, op.activation, memory)), memory};
    };
}

Advance simpleCell(Translation& model, const ops::Recurrence& op, const StateProduct& product)
{
    return [&model, op, product](const Name& terms, const CellState& before) {
        return CellState{addFunction(model, op.activation, model.add("Add", {product(before.hidden), terms}))};
    };
}

/// `stateBias` may be empty.
Advance gruCell(Translation& model, const ops::Recurrent& op, const Name& kernel, const Name& stateBias)
{
    const Names kernels = model.split(kernel, 1, 3);
    const Names biases = stateBias.empty() ? Names() : model.split(stateBias, 0, 3);
    return [&model, op, kernels, biases](const Name& terms, const CellState& before) {
        const Names parts = model.split(terms, 1, 3);
        const auto product = [&](std::size_t gate, const Name& state) {
            return biases.empty() ? model.add("MatMul", {state, kernels[gate]})
                                  : model.add("Gemm", {state, kernels[gate], biases[gate]});
        };
        const auto activated = [&](UnaryFunction function, std::size_t gate, const Name& stateTerms) {
            return addFunction(model, function, model.add("Add", {stateTerms, parts[gate]}));
        };
        const Name update = activated(op.gateActivation, 0, product(0, before.hidden));
        const Name reset = activated(op.gateActivation, 1, product(1, before.hidden));
        const Name candidate =
            activated(op.activation, 2,
                      op.cell == ops::Recurrent::Cell::Gru ? model.add("Mul", {reset, product(2, before.hidden)})
                                                           : product(2, model.add("Mul", {reset, before.hidden})));
        const Name kept = model.add("Mul", {update, model.add("Sub", {before.hidden, candidate})});
        return CellState{model.add("Add", {candidate, kept})};
    };
}

/// `terms` are [batch, steps, space..., gates * units], and a step of them is stored channels-first.
Value addSteps(Translation& model, const ops::Recurrence& op, const Step& step, const Value& terms,
               const Advance& advance)
{
    const Index count = terms.shape[1];
    if (count > mostUnrolledSteps) {
        throw unsupported(Message("ONNX has no op for this recurrent layer, so it is written step by step. That is "
                                  "done for at most %1 steps, and it has %2.")
                              .arg(mostUnrolledSteps, count));
    }
    Shape shape = step.shape;
    if (op.returnSequences)
        shape.erase(shape.begin() + 1);
    const Shape stateShape = reordered(shape, channelsFirst(shape.size()));
    const Attributes alongSteps{{"axis", positionOf(terms.layout, 1)}};

    const Name zeros = model.filled(stateShape, 0);
    CellState state{zeros, zeros};
    Names outputs(count);
    for (Index turn = 0; turn < count; ++turn) {
        const Index position = op.reverse ? count - 1 - turn : turn;
        state = advance(model.add("Gather", {terms.name, model.integer(position)}, alongSteps), state);
        outputs[op.keepsOrder ? position : turn] = state.hidden;
    }
    if (!op.returnSequences)
        return step.result(state.hidden, channelsFirst(shape.size()));
    shape.insert(shape.begin() + 1, 1);
    for (Name& output : outputs)
        output = model.reshape(output, stateShape, reordered(shape, terms.layout));
    return step.result(model.add("Concat", outputs, alongSteps), terms.layout);
}

} // namespace

Value writeUnrolled(Translation& model, const ops::Recurrent& op, const Step& step)
{
    using enum ops::Recurrent::Cell;
    const RecurrentSizes sizes = recurrentSizes(step.inputs[0].shape, step.inputs[2].shape);
    const Index sums = gateCount(op.cell) * sizes.units;
    Names biases(2);
    if (step.inputs.size() > 3 && op.cell == Gru)
        biases = model.split(model.plain(step.inputs[3], {2 * sums}), 0, 2);
    else if (step.inputs.size() > 3)
        biases[0] = model.plain(step.inputs[3], {sums});

    Name products = model.add("MatMul", {model.arranged(step.inputs[0], stepsFirst).name,
                                         model.plain(step.inputs[1], {sizes.features, sums})});
    if (!biases[0].empty())
        products = model.add("Add", {products, biases[0]});
    const Value terms{products, {sizes.batch, sizes.steps, sums}, stepsFirst};

    const Name kernel = model.plain(step.inputs[2], {sizes.units, sums});
    const StateProduct product = [&](const Name& hidden) { return model.add("MatMul", {hidden, kernel}); };
    if (op.cell == Lstm)
        return addSteps(model, op, step, terms, lstmCell(model, op, product));
    if (op.cell == Simple)
        return addSteps(model, op, step, terms, simpleCell(model, op, product));
    return addSteps(model, op, step, terms, gruCell(model, op, kernel, biases[1]));
}

Value write(Translation& model, const ops::ConvolutionalLstm& op, const Step& step)
{
    const std::size_t rank = step.inputs[0].rank();
    const Value terms = model.arranged(step.inputs[0], layoutMoving(rank, rank - 1, 2));
    const Name kernel = addKernel(model, step.inputs[1], op.window, step.shape.back(), terms.shape.back());
    const StateProduct product = [&](const Name& hidden) {
        return model.add("Conv", {hidden, kernel}, windowAttributes(op.window));
    };
    return addSteps(model, op, step, terms, lstmCell(model, op, product));
}

} // namespace layerbench::writing
