#include "backends/reference/kernels.h"
#include "backends/reference/matrix.h"
#include "backends/reference/scalar_functions.h"

#include <algorithm>
#include <cmath>

namespace layerbench::reference {
namespace {

constexpr Index gateCount = 4;

/// Runs the whole sequence on construction, and keeps every step's state.
class Lstm
{
public:
    Lstm(const ops::Recurrent& op, const OpData& data)
        : m_op(op),
          m_data(data),
          m_sizes(recurrentSizes(data.shapes[0], data.shapes[2])),
          m_activation(scalarFunction(op.activation)),
          m_gateActivation(scalarFunction(op.gateActivation)),
          m_states(m_sizes.steps + 1, State(m_sizes.batch * m_sizes.units)),
          m_firstKink(m_sizes.batch, m_sizes.steps)
    {
        for (Index step = 0; step < m_sizes.steps; ++step)
            advance(step);
    }

    void forward() const
    {
        for (Index step = 0; step < m_sizes.steps; ++step) {
            forEachOutput(step, [&](Index output, Index cell) {
                m_data.output[output] = m_states[step + 1].hidden[cell];
                (*m_data.onKink)[output] = step >= m_firstKink[cell / m_sizes.units];
            });
        }
    }

    void backward() const
    {
        State gradient(m_sizes.batch * m_sizes.units);
        for (Index step = m_sizes.steps - 1; step >= 0; --step) {
            forEachOutput(step,
                          [&](Index output, Index cell) { gradient.hidden[cell] += m_data.outputGradient[output]; });
            differentiateCells(step, gradient);

            const ConstMatrix sums = byExample<const double>(gradient.sums);
            std::ranges::fill(gradient.hidden, 0);
            addProductGradients(sums, inputAt(step), weights(1), &m_data.inputGradients[0][inputOffset(step)],
                                m_data.inputGradients[1].data());
            addProductGradients(sums, byExample<const double>(m_states[step].hidden), weights(2),
                                gradient.hidden.data(), m_data.inputGradients[2].data());
            if (m_data.inputs.size() > 3)
                addSumOfRows(m_data.inputGradients[3], gradient.sums);
        }
    }

private:
    struct State
    {
        explicit State(Index cells) : sums(gateCount * cells), memory(cells), hidden(cells) {}

        Numbers sums; ///< of the gates, before their activations
        Numbers memory;
        Numbers hidden;
    };

    /// The positions of one cell's gates within State::sums.
    struct Gates
    {
        Index input;
        Index forget;
        Index candidate;
        Index output;
    };

    Gates gatesOf(Index cell) const
    {
        const Index units = m_sizes.units;
        const Index first = cell / units * gateCount * units + cell % units;
        return {first, first + units, first + 2 * units, first + 3 * units};
    }

    void advance(Index step)
    {
        const State& previous = m_states[step];
        State& state = m_states[step + 1];
        addProduct(byExample<double>(state.sums), inputAt(step), weights(1));
        addProduct(byExample<double>(state.sums), byExample<const double>(previous.hidden), weights(2));
        if (m_data.inputs.size() > 3)
            addToEachRow(state.sums, m_data.inputs[3]);

        const Numbers& sums = state.sums;
        for (Index cell = 0; cell < std::ssize(state.memory); ++cell) {
            const Gates at = gatesOf(cell);
            const double kept = m_gateActivation.value(sums[at.forget]) * previous.memory[cell];
            const double added = m_gateActivation.value(sums[at.input]) * m_activation.value(sums[at.candidate]);
            state.memory[cell] = kept + added;
            state.hidden[cell] = m_gateActivation.value(sums[at.output]) * m_activation.value(kept + added);

            if (m_gateActivation.isOnKink(sums[at.input]) || m_gateActivation.isOnKink(sums[at.forget]) ||
                m_gateActivation.isOnKink(sums[at.output]) || m_activation.isOnKink(sums[at.candidate]) ||
                m_activation.isOnKink(kept + added, std::abs(kept) + std::abs(added))) {
                Index& firstKink = m_firstKink[cell / m_sizes.units];
                firstKink = std::min(firstKink, step);
            }
        }
    }

    /// From the gradients of a step's hidden state and memory to those of its gate sums and of the memory before.
    void differentiateCells(Index step, State& gradient) const
    {
        const State& state = m_states[step + 1];
        const Numbers& sums = state.sums;
        const auto gate = [&](Index position) { return m_gateActivation.value(sums[position]); };
        const auto slope = [&](Index position) { return m_gateActivation.derivative(sums[position]); };
        for (Index cell = 0; cell < std::ssize(state.memory); ++cell) {
            const Gates at = gatesOf(cell);
            const double hidden = gradient.hidden[cell];
            const double memory =
                gradient.memory[cell] + hidden * gate(at.output) * m_activation.derivative(state.memory[cell]);
            gradient.sums[at.input] = memory * m_activation.value(sums[at.candidate]) * slope(at.input);
            gradient.sums[at.forget] = memory * m_states[step].memory[cell] * slope(at.forget);
            gradient.sums[at.candidate] = memory * gate(at.input) * m_activation.derivative(sums[at.candidate]);
            gradient.sums[at.output] = hidden * m_activation.value(state.memory[cell]) * slope(at.output);
            gradient.memory[cell] = memory * gate(at.forget);
        }
    }

    /// Calls `work(output, cell)` for the outputs that this step gives, if any.
    template <typename Work>
    void forEachOutput(Index step, Work work) const
    {
        const Index units = m_sizes.units;
        if (!m_op.returnSequences && step + 1 < m_sizes.steps)
            return;
        for (Index cell = 0; cell < m_sizes.batch * units; ++cell)
            work(m_op.returnSequences ? (cell / units * m_sizes.steps + step) * units + cell % units : cell, cell);
    }

    template <typename Number>
    MatrixView<Number> byExample(std::span<Number> elements) const
    {
        return {elements.data(), m_sizes.batch, std::ssize(elements) / m_sizes.batch};
    }

    Index inputOffset(Index step) const { return (m_op.reverse ? m_sizes.steps - 1 - step : step) * m_sizes.features; }

    ConstMatrix inputAt(Index step) const
    {
        return {&m_data.inputs[0][inputOffset(step)], m_sizes.batch, m_sizes.features,
                m_sizes.steps * m_sizes.features};
    }

    ConstMatrix weights(std::size_t slot) const
    {
        return {m_data.inputs[slot].data(), m_data.shapes[slot][0], m_data.shapes[slot][1]};
    }

    ops::Recurrent m_op;
    const OpData& m_data;
    RecurrentSizes m_sizes;
    const ScalarFunction& m_activation;
    const ScalarFunction& m_gateActivation;
    std::vector<State> m_states;    ///< the zero state, then one per step
    std::vector<Index> m_firstKink; ///< per example: from this step on, gradients pass through a kink
};

} // namespace

void forward(const ops::Recurrent& op, const OpData& data)
{
    Lstm(op, data).forward();
}

void backward(const ops::Recurrent& op, const OpData& data)
{
    Lstm(op, data).backward();
}

} // namespace layerbench::reference
