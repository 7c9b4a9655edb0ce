/// ONNX's LSTM, GRU and RNN.
#include "core/graph/op_geometry.h"
#include "core/onnx/writing/op_writers.h"
#include "core/onnx/writing/wanted_layouts.h"

namespace layerbench::writing {
namespace {

using Cell = ops::Recurrent::Cell;

struct CellActivation
{
    std::string name;
    std::optional<float> alpha;
    std::optional<float> beta;
};

const std::map<UnaryFunction, CellActivation>& cellActivations()
{
    using enum UnaryFunction;
    static const std::map<UnaryFunction, CellActivation> activations{
        {Relu, {"Relu"}},
        {Tanh, {"Tanh"}},
        {Sigmoid, {"Sigmoid"}},
        {Identity, {"Affine", 1.0F, 0.0F}},
        {LeakyRelu, {"LeakyRelu", static_cast<float>(leakyReluSlope)}},
        {HardSigmoid, {"HardSigmoid", 1.0F / 6, 0.5F}},
        {Elu, {"Elu", 1.0F}},
        {Softplus, {"Softplus"}},
    };
    return activations;
}

/// In the order of ONNX's attribute.
std::vector<UnaryFunction> functionsOf(const ops::Recurrent& op)
{
    if (op.cell == Cell::Simple)
        return {op.activation};
    if (op.cell == Cell::Lstm)
        return {op.gateActivation, op.activation, op.activation};
    return {op.gateActivation, op.activation};
}

bool hasNode(const Translation& model, const Node& node)
{
    using enum UnaryFunction;
    const auto& op = std::get<ops::Recurrent>(node.op);
    const auto isOffered = [&](UnaryFunction function) {
        // The runtime's plain RNN has only these three.
        return op.cell == Cell::Simple ? function == Relu || function == Tanh || function == Sigmoid
                                       : cellActivations().contains(function);
    };
    const auto isConstant = [&](TensorId weight) { return bool(model.numbersOf(model.valueOf(weight).name)); };
    return std::ranges::all_of(functionsOf(op), isOffered) &&
           std::ranges::all_of(std::span(node.inputs).subspan(1), isConstant);
}

Attributes cellAttributes(const ops::Recurrent& op, Index units, std::size_t directions)
{
    std::vector<std::string> names;
    std::vector<float> alphas;
    std::vector<float> betas;
    for (std::size_t direction = 0; direction < directions; ++direction) {
        for (const UnaryFunction function : functionsOf(op)) {
            const CellActivation& activation = cellActivations().at(function);
            names.push_back(activation.name);
            if (activation.alpha)
                alphas.push_back(*activation.alpha);
            if (activation.beta)
                betas.push_back(*activation.beta);
        }
    }
    const char* oneDirection = op.reverse ? "reverse" : "forward";
    Attributes attributes{{"hidden_size", units},
                          {"direction", directions == 2 ? "bidirectional" : oneDirection},
                          {"activations", names}};
    if (!alphas.empty())
        attributes.push_back({"activation_alpha", alphas});
    if (!betas.empty())
        attributes.push_back({"activation_beta", betas});
    if (op.cell == Cell::Gru)
        attributes.push_back({"linear_before_reset", 1});
    return attributes;
}

/// One operand of all directions, of which each is stored as `shape`, with the gates along its first axis. What a
/// direction has too few numbers for stays zero.
Name addStacked(Translation& model, Cell cell, const std::vector<Numbers>& directions, Shape shape)
{
    const Index size = elementCount(shape);
    shape.insert(shape.begin(), std::ssize(directions));
    return model.constant("weight", shape, [=] {
        std::vector<float> stacked;
        for (const Numbers& numbers : directions) {
            std::vector<float> part = numbers();
            // ONNX has the output gate second, and not last.
            if (const Index gate = std::ssize(part) / 4; cell == Cell::Lstm)
                std::rotate(part.begin() + gate, part.end() - gate, part.end());
            part.resize(size);
            stacked.insert(stacked.end(), part.begin(), part.end());
        }
        return stacked;
    });
}

/// Gives [steps, directions, batch, units], or the last state as [directions, batch, units].
Name addRecurrentNode(Translation& model, const std::vector<const Node*>& directions)
{
    static const std::map<Cell, std::string> types{
        {Cell::Lstm, "LSTM"}, {Cell::Simple, "RNN"}, {Cell::Gru, "GRU"}, {Cell::GruResetFirst, "GRU"}};
    const Node& first = *directions.front();
    const auto& op = std::get<ops::Recurrent>(first.op);
    const Value x = model.arranged(model.valueOf(first.inputs[0]), stepsFirst);
    const RecurrentSizes sizes = recurrentSizes(x.shape, model.valueOf(first.inputs[2]).shape);
    const Index sums = gateCount(op.cell) * sizes.units;
    const auto stacked = [&](std::size_t operand, const Shape& ours, const Layout& layout, const Shape& stored) {
        std::vector<Numbers> parts;
        for (const Node* node : directions) {
            const Value weight = model.reshaped(model.valueOf(node->inputs[operand]), ours);
            parts.push_back(model.numbersOf(model.arranged(weight, layout).name));
        }
        return addStacked(model, op.cell, parts, stored);
    };
    Names operands{x.name, stacked(1, {sizes.features, sums}, {1, 0}, {sums, sizes.features}),
                   stacked(2, {sizes.units, sums}, {1, 0}, {sums, sizes.units})};
    if (first.inputs.size() > 3)
        operands.push_back(stacked(3, {op.cell == Cell::Gru ? 2 * sums : sums}, {0}, {2 * sums}));
    return model.addWithOutput(types.at(op.cell), operands, op.returnSequences ? 0 : 1,
                               cellAttributes(op, sizes.units, directions.size()));
}

bool areOneLayer(const Translation& model, const Node& forward, const Node& backward)
{
    const auto& one = std::get<ops::Recurrent>(forward.op);
    const auto& other = std::get<ops::Recurrent>(backward.op);
    return !one.reverse && other.reverse && (other.keepsOrder || !other.returnSequences) && one.cell == other.cell &&
           functionsOf(one) == functionsOf(other) && forward.inputs[0] == backward.inputs[0] &&
           model.graph().shapesOf(forward.inputs) == model.graph().shapesOf(backward.inputs) &&
           hasNode(model, forward) && hasNode(model, backward);
}

} // namespace

Value write(Translation& model, const ops::Recurrent& op, const Step& step)
{
    if (!hasNode(model, step.node))
        return writeUnrolled(model, op, step);
    const Name states = addRecurrentNode(model, {&step.node});
    const Shape& shape = step.shape;
    if (!op.returnSequences)
        return step.plainResult(model.reshape(states, {1, shape[0], shape[1]}, shape));
    Name sequence = model.reshape(states, {shape[1], 1, shape[0], shape[2]}, reordered(shape, stepsFirst));
    if (op.reverse && !op.keepsOrder) {
        const Name minusOne = model.integers({-1});
        sequence =
            model.add("Slice", {sequence, minusOne, model.integers({-shape[1] - 1}), model.integers({0}), minusOne});
    }
    return step.result(sequence, stepsFirst);
}

std::optional<Value> writeBothDirections(Translation& model, const ops::Concatenate& op, const Step& step)
{
    if (step.inputs.size() != 2 || op.axis + 1 != step.shape.size())
        return std::nullopt;
    const Node* forward = model.makerOf<ops::Recurrent>(step.node.inputs[0]);
    const Node* backward = model.makerOf<ops::Recurrent>(step.node.inputs[1]);
    if (!forward || !backward || !areOneLayer(model, *forward, *backward))
        return std::nullopt;
    Shape shape = step.inputs[0].shape;
    shape.insert(shape.end() - 1, 2);
    const bool isSequence = shape.size() == 4;
    const Value states{addRecurrentNode(model, {forward, backward}), shape,
                       isSequence ? Layout{1, 2, 0, 3} : Layout{1, 0, 2}};
    return model.reshaped(model.arranged(states, isSequence ? Layout{1, 0, 2, 3} : plainLayout(3)), step.shape);
}

} // namespace layerbench::writing
