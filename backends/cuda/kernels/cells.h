/// One step of a recurrent cell between its products, for the cells that cuDNN lacks. A thread takes one unit of one
/// row.
#pragma once

#include "backends/cuda/kernels/arrays.h"
#include "backends/cuda/kernels/unary_functions.h"

namespace layerbench::cuda {

struct Activated
{
    float value = 0;
    float slope = 0;
};

LAYERBENCH_HOST_DEVICE_CALL Activated activated(UnaryFunction function, float x)
{
    return {unaryValue(function, x), unaryDerivative(function, x)};
}

/// A row is a pixel of an example. Arrays are of this step, [rows, units] or [rows, gates * units], unless they say
/// more.
struct CellStep
{
    using Cell = ops::Recurrent::Cell;

    Cell cell = Cell::Lstm;
    UnaryFunction activation = UnaryFunction::Tanh;
    UnaryFunction gateActivation = UnaryFunction::Sigmoid;
    /// A GRU that resets first has two products in a step. This is the work between them.
    bool isResetting = false;
    int rows = 1;
    int pixels = 1;
    int units = 1;
    int gates = 1;
    int sumSteps = 1;    ///< `sums` is one step of [batch, so many steps, pixels, gates * units]
    int outputSteps = 1; ///< likewise for the output and its gradient

    Array sums;      ///< the gates' terms from the input
    Array terms;     ///< those from the state
    Array stateBias; ///< a GRU's second one
    Array stateBefore;
    float* memoryBefore = nullptr;
    float* memory = nullptr;

    Index count() const { return Index{rows} * units; }

    /// Where one unit lies in each kind of array. Its gates follow at distances of `units`.
    struct Unit
    {
        int number = 0;
        Index inState = 0;
        Index inTerms = 0;
        Index inSums = 0;
        Index inOutput = 0;
    };

    LAYERBENCH_HOST_DEVICE Unit unitOf(Index thread) const
    {
        Digits digits(thread);
        const int unit = digits.take(units);
        const Index pixel = digits.take(pixels);
        const Index example = digits.rest();
        return {unit, thread, (example * pixels + pixel) * gates * units + unit,
                (example * sumSteps * pixels + pixel) * gates * units + unit,
                (example * outputSteps * pixels + pixel) * units + unit};
    }

    template <typename Element>
    LAYERBENCH_HOST_DEVICE float stateTerm(const Unit& unit, Index gate) const
    {
        return load<Element>(terms, unit.inTerms + gate * units) +
               loadOr<Element>(stateBias, gate * units + unit.number, 0);
    }

    template <typename Element>
    LAYERBENCH_HOST_DEVICE Activated gateOf(const Unit& unit, Index gate, UnaryFunction function, float share = 1) const
    {
        return activated(function,
                         load<Element>(sums, unit.inSums + gate * units) + share * stateTerm<Element>(unit, gate));
    }
};

struct CellForward : CellStep
{
    Array state;  ///< while resetting, the state before times the reset gate
    Array output; ///< absent for a step that is no part of it

    template <typename Element, int Width>
    LAYERBENCH_HOST_DEVICE void run(Index thread) const
    {
        const Unit unit = unitOf(thread);
        const float hidden = hiddenOf<Element>(unit);
        store<Element>(state, unit.inState, hidden);
        if (output)
            store<Element>(output, unit.inOutput, hidden);
    }

    template <typename Element>
    LAYERBENCH_HOST_DEVICE float hiddenOf(const Unit& unit) const
    {
        const auto gate = [&](Index number) { return gateOf<Element>(unit, number, gateActivation).value; };
        if (cell == Cell::Simple)
            return gateOf<Element>(unit, 0, activation).value;
        if (cell == Cell::Lstm) {
            const float kept =
                gate(1) * memoryBefore[unit.inState] + gate(0) * gateOf<Element>(unit, 2, activation).value;
            memory[unit.inState] = kept;
            return gate(3) * activated(activation, kept).value;
        }
        const float before = load<Element>(stateBefore, unit.inState);
        if (isResetting)
            return gate(1) * before;
        const float update = gate(0);
        return update * before +
               (1 - update) * gateOf<Element>(unit, 2, activation, cell == Cell::Gru ? gate(1) : 1).value;
    }
};

struct CellBackward : CellStep
{
    bool isLast = false; ///< so that nothing comes from a later step
    Array upstream;      ///< absent for a step that is no part of the output
    /// From the product with the gradient of the later step's terms; while resetting, of this step's candidate.
    Array stateGradient;
    float* carried = nullptr; ///< an LSTM's memory gradient, or what a GRU's state gets past the product
    Array sumGradients;
    Array termGradients;

    template <typename Element, int Width>
    LAYERBENCH_HOST_DEVICE void run(Index thread) const
    {
        const Unit unit = unitOf(thread);
        if (isResetting) {
            const Activated reset = gateOf<Element>(unit, 1, gateActivation);
            const float gradient = load<Element>(stateGradient, unit.inState);
            write<Element>(unit, 1, gradient * load<Element>(stateBefore, unit.inState) * reset.slope);
            carried[unit.inState] += gradient * reset.value;
            return;
        }
        const float gradient =
            loadOr<Element>(upstream, unit.inOutput, 0) + (isLast ? 0 : load<Element>(stateGradient, unit.inState));
        if (cell == Cell::Simple)
            write<Element>(unit, 0, gradient * gateOf<Element>(unit, 0, activation).slope);
        else if (cell == Cell::Lstm)
            differentiateLstm<Element>(unit, gradient);
        else
            differentiateGru<Element>(unit, gradient + (isLast ? 0 : carried[unit.inState]));
    }

    template <typename Element>
    LAYERBENCH_HOST_DEVICE void write(const Unit& unit, Index gate, float gradient, float share = 1) const
    {
        store<Element>(sumGradients, unit.inSums + gate * units, gradient);
        store<Element>(termGradients, unit.inTerms + gate * units, share * gradient);
    }

    template <typename Element>
    LAYERBENCH_HOST_DEVICE void differentiateLstm(const Unit& unit, float gradient) const
    {
        const Activated input = gateOf<Element>(unit, 0, gateActivation);
        const Activated forget = gateOf<Element>(unit, 1, gateActivation);
        const Activated candidate = gateOf<Element>(unit, 2, activation);
        const Activated output = gateOf<Element>(unit, 3, gateActivation);
        const Activated shown = activated(activation, memory[unit.inState]);
        const float byMemory = gradient * output.value * shown.slope + (isLast ? 0 : carried[unit.inState]);
        write<Element>(unit, 0, byMemory * candidate.value * input.slope);
        write<Element>(unit, 1, byMemory * memoryBefore[unit.inState] * forget.slope);
        write<Element>(unit, 2, byMemory * input.value * candidate.slope);
        write<Element>(unit, 3, gradient * shown.value * output.slope);
        carried[unit.inState] = byMemory * forget.value;
    }

    template <typename Element>
    LAYERBENCH_HOST_DEVICE void differentiateGru(const Unit& unit, float gradient) const
    {
        const Activated update = gateOf<Element>(unit, 0, gateActivation);
        const Activated reset = cell == Cell::Gru ? gateOf<Element>(unit, 1, gateActivation) : Activated{1, 0};
        const Activated candidate = gateOf<Element>(unit, 2, activation, reset.value);
        const float byCandidate = gradient * (1 - update.value) * candidate.slope;
        write<Element>(unit, 0, gradient * (load<Element>(stateBefore, unit.inState) - candidate.value) * update.slope);
        write<Element>(unit, 2, byCandidate, reset.value);
        if (cell == Cell::Gru)
            write<Element>(unit, 1, byCandidate * stateTerm<Element>(unit, 2) * reset.slope);
        carried[unit.inState] = gradient * update.value;
    }
};

} // namespace layerbench::cuda
