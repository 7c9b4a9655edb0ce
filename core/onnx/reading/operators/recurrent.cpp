/// LSTM, GRU and RNN, from a zero state and with their usual activations.
#include "core/onnx/reading/draft/movement.h"
#include "core/onnx/reading/operators/call.h"

namespace layerbench::onnx_reading {
namespace {

using Cell = ops::Recurrent::Cell;

struct CellKind
{
    Cell cell = Cell::Lstm;
    Shape gates; ///< for each of our gates, its place among ONNX's
    std::vector<std::string> activations;
};

/// [gates * units, columns] with ONNX's gates becomes [columns, gates * units] with ours.
std::vector<float> inOurOrder(std::span<const double> numbers, const Shape& gates, Index units)
{
    const Index rows = std::ssize(gates) * units;
    const Index columns = std::ssize(numbers) / rows;
    std::vector<float> reordered(numbers.size());
    for (Index row = 0; row < rows; ++row) {
        const Index source = gates[row / units] * units + row % units;
        for (Index column = 0; column < columns; ++column)
            reordered[column * rows + row] = static_cast<float>(numbers[source * columns + column]);
    }
    return reordered;
}

/// The kernel, the recurrent kernel and, if there is one, the bias.
std::vector<TensorId> cellWeightsOf(const Call& call, const CellKind& kind, Index direction)
{
    Draft& draft = call.draft();
    const Index units = call.shape(2).at(2);
    const Index width = std::ssize(kind.gates) * units;
    const auto partOf = [&](int input, const char* what, Index part, Index size) {
        return inOurOrder(std::span<const double>(call.numbers(input, what)).subspan(part * size, size), kind.gates,
                          units);
    };
    const Index features = call.shape(1).at(2);
    std::vector weights{draft.addWeight({features, width}, partOf(1, "W", direction, features * width)),
                        draft.addWeight({units, width}, partOf(2, "R", direction, units * width))};
    if (call.has(3)) {
        const std::vector biases{draft.addWeight({1, width}, partOf(3, "B", 2 * direction, width)),
                                 draft.addWeight({1, width}, partOf(3, "B", 2 * direction + 1, width))};
        weights.push_back(kind.cell == Cell::Gru ? draft.add(ops::Concatenate{}, biases)
                                                 : draft.reshaped(draft.add(ops::Binary{}, biases), {width}));
    }
    return weights;
}

void requirePlainRecurrence(Call& call, const CellKind& kind, Index steps)
{
    call.ignore({"hidden_size"});
    call.refuseIf(call.integer("input_forget", 0) != 0, "with input_forget");
    const auto requireAll = [&](int input, const std::string& what, double wanted, const std::string& refusal) {
        const auto differs = [&](double number) { return number != wanted; };
        call.refuseIf(call.has(input) && std::ranges::any_of(call.numbers(input, what), differs), refusal);
    };
    requireAll(4, "sequence_lens", static_cast<double>(steps), "with sequences of several lengths");
    requireAll(5, "initial_h", 0, "with an initial state");
    requireAll(6, "initial_c", 0, "with an initial state");
    requireAll(7, "P", 0, "with peepholes");
    const onnx::AttributeProto* activations = call.attribute("activations");
    for (int i = 0; activations && i < activations->strings_size(); ++i)
        call.refuseIf(activations->strings(i) != kind.activations[i % kind.activations.size()],
                      "with other activations");
}

void readRecurrent(Call& call, const CellKind& kind)
{
    Draft& draft = call.draft();
    const bool isBatchFirst = call.integer("layout", 0) != 0;
    const TensorId x = dense(draft, isBatchFirst ? call.view() : withAxisMoved(call.view(), 0, 1));
    const Index steps = draft[x].shape[1];
    requirePlainRecurrence(call, kind, steps);

    const bool startsReversed = call.text("direction", "forward") == "reverse";
    std::vector<View> sequences; // [batch, steps, 1, units]
    std::vector<View> states;    // [batch, 1, units]
    for (Index direction = 0; direction < call.shape(1).at(0); ++direction) {
        ops::Recurrent op{{.returnSequences = call.wants(0), .reverse = startsReversed || direction > 0}, kind.cell};
        op.keepsOrder = op.reverse && op.returnSequences;
        std::vector<TensorId> operands = cellWeightsOf(call, kind, direction);
        operands.insert(operands.begin(), x);
        View result = denseView(draft, draft.add(op, operands));
        states.push_back(op.returnSequences ? sliced(draft, result, 1, op.reverse ? 0 : steps - 1, 1) : result);
        result.axes.insert(result.axes.end() - 1, std::vector<Run>());
        if (op.returnSequences)
            sequences.push_back(result);
        else
            states.back() = result;
    }
    if (call.wants(0))
        call.give(withAxisMoved(concatenated(draft, sequences, 2), 0, isBatchFirst ? 0 : 2));
    call.give(withAxisMoved(concatenated(draft, states, 1), 0, isBatchFirst ? 0 : 1), 1);
}

void readGru(Call& call)
{
    const Cell cell = call.integer("linear_before_reset", 0) != 0 ? Cell::Gru : Cell::GruResetFirst;
    readRecurrent(call, {cell, {0, 1, 2}, {"Sigmoid", "Tanh"}});
}

} // namespace

Operators recurrentOperators()
{
    return {
        {"GRU", readGru},
        {"LSTM", [](Call& call) { readRecurrent(call, {Cell::Lstm, {0, 2, 3, 1}, {"Sigmoid", "Tanh", "Tanh"}}); }},
        {"RNN", [](Call& call) { readRecurrent(call, {Cell::Simple, {0}, {"Tanh"}}); }},
    };
}

} // namespace layerbench::onnx_reading
