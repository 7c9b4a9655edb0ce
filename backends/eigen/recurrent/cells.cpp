#include "backends/eigen/recurrent/cells.h"

namespace layerbench::eigen {
namespace {

Index stepMaskOf(CellSizes sizes, State::Kept kept)
{
    if (kept != State::Kept::Briefly && sizes.training)
        return ~Index{0};
    return kept == State::Kept::OneStep ? 1 : 0;
}

} // namespace

Index inputStepOf(const ops::Recurrence& op, Index step, Index steps)
{
    return op.reverse ? steps - 1 - step : step;
}

std::optional<Index> outputStepOf(const ops::Recurrence& op, Index step, Index steps)
{
    if (op.returnSequences)
        return op.keepsOrder ? inputStepOf(op, step, steps) : step;
    return step + 1 == steps ? std::optional<Index>(0) : std::nullopt;
}

State::State(CellSizes sizes, Kept kept)
    : m_units(sizes.units),
      m_stride(roundUp(sizes.rows * sizes.units, floatsPerCacheLine)),
      m_stepMask(stepMaskOf(sizes, kept)),
      m_values((1 + (m_stepMask < 0 ? sizes.steps : m_stepMask + 1)) * m_stride)
{
}

Gate::Gate(CellSizes sizes, UnaryFunction function)
    : m_activation(activationOf(function)), m_values(sizes, State::Kept::InTraining)
{
    if (sizes.training && m_activation.needs == Needs::Inputs)
        m_sums.emplace(sizes, State::Kept::InTraining);
}

void Gate::activate(Place place) const
{
    Array values = at(place);
    m_activation.apply(values, sums().at(place));
}

void Gate::activate(Place place, const Matrix& terms) const
{
    copyMatrix(sums().matrixAt(place), terms);
    activate(place);
}

void Gate::differentiate(Place place, Array gradient, const Array& upstream) const
{
    m_activation.differentiate(gradient, upstream, sums().at(place), at(place));
}

GateGradients::GateGradients(CellSizes sizes)
    : m_upstream(sizes, State::Kept::Briefly), m_sums(sizes, State::Kept::Briefly)
{
}

Array GateGradients::passThrough(const Gate& gate, Place place, const Matrix& target) const
{
    gate.differentiate(place, m_sums.at(place), upstream(place));
    copyMatrix(target, m_sums.matrixAt(place));
    return m_sums.at(place);
}

LstmCells::LstmCells(CellSizes sizes, const ops::Recurrence& op)
    : m_sizes(sizes),
      m_input(sizes, op.gateActivation),
      m_forget(sizes, op.gateActivation),
      m_candidate(sizes, op.activation),
      m_output(sizes, op.gateActivation),
      m_activation(activationOf(op.activation)),
      m_memory(sizes, State::Kept::InTraining),
      m_activatedMemory(sizes, State::Kept::InTraining),
      m_memoryGradient(sizes, State::Kept::Briefly),
      m_gradients(sizes)
{
}

void LstmCells::advance(Place place, const Matrix& sums, const State& hidden) const
{
    forEachPart(place, m_sizes.units, [&](Place part, Range rows) {
        Index number = 0;
        for (const Gate* gate : {&m_input, &m_forget, &m_candidate, &m_output})
            gate->activate(part, gateOf(sums.rowsIn(rows), number++, m_sizes.units));
        m_memory.at(part) = m_forget.at(part) * m_memory.at(part.before()) + m_input.at(part) * m_candidate.at(part);
        Array activated = m_activatedMemory.at(part);
        m_activation.apply(activated, m_memory.at(part));
        hidden.at(part) = m_output.at(part) * activated;
    });
}

void LstmCells::differentiate(Place place, const Matrix& sumGradients, const State& hiddenGradient) const
{
    forEachPart(place, m_sizes.units, [&](Place part, Range rows) {
        Array upstream = m_gradients.upstream(part);
        const auto passThrough = [&](const Gate& gate, Index number, const Array& left, const Array& right) {
            upstream = left * right;
            m_gradients.passThrough(gate, part, gateOf(sumGradients.rowsIn(rows), number, m_sizes.units));
        };
        Array hidden = hiddenGradient.at(part);
        passThrough(m_output, 3, hidden, m_activatedMemory.at(part));

        // The hidden state's gradient has served, and its room takes what it adds to the memory's.
        upstream = hidden * m_output.at(part);
        m_activation.differentiate(hidden, upstream, m_memory.at(part), m_activatedMemory.at(part));
        Array memory = m_memoryGradient.at(part);
        if (part.step + 1 == m_sizes.steps)
            memory.setZero();
        memory += hidden;

        passThrough(m_input, 0, memory, m_candidate.at(part));
        passThrough(m_forget, 1, memory, m_memory.at(part.before()));
        passThrough(m_candidate, 2, memory, m_input.at(part));
        memory *= m_forget.at(part);
    });
}

} // namespace layerbench::eigen
