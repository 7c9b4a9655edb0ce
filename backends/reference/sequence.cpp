#include "backends/reference/sequence.h"

#include "backends/reference/rounding.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace layerbench::reference {
namespace {

using Cell = ops::Recurrent::Cell;

enum LstmGate { InputGate, ForgetGate, LstmCandidate, OutputGate };
enum GruGate { UpdateGate, ResetGate, GruCandidate };

} // namespace

Sequence::Sequence(SequenceTask task, const OpData& data)
    : m_task(std::move(task)),
      m_data(data),
      m_gates(gateCount(m_task.op.cell)),
      m_cells(m_task.batch * m_task.pixels * m_task.units),
      m_activation(scalarFunction(m_task.op.activation)),
      m_gateActivation(scalarFunction(m_task.op.gateActivation)),
      m_kinkMargin(kinkMargin(data.judgedType)),
      m_states(m_task.steps + 1, zeroState()),
      m_firstKink(m_task.batch, m_task.steps)
{
    for (Index step = 0; step < m_task.steps; ++step)
        advance(step);
}

void Sequence::writeOutput() const
{
    for (Index step = 0; step < m_task.steps; ++step) {
        forEachOutput(step, [&](Index output, Index cell) {
            m_data.output[output] = m_states[step + 1].hidden[cell];
            (*m_data.onKink)[output] = step >= m_firstKink[cell / (m_cells / m_task.batch)];
        });
    }
}

void Sequence::addGradients(std::span<double> inputTermsGradient) const
{
    State gradient = zeroState();
    for (Index step = m_task.steps - 1; step >= 0; --step) {
        forEachOutput(step, [&](Index output, Index cell) { gradient.hidden[cell] += m_data.outputGradient[output]; });
        if (m_task.op.cell == Cell::Lstm)
            differentiateLstm(step, gradient);
        else if (m_task.op.cell == Cell::Simple)
            differentiateSimple(step, gradient);
        else
            differentiateGru(step, gradient);
        m_task.addStateGradient(gradient.hidden, m_states[step].hidden, gradient.stateTerms);
        forEachTerm(step,
                    [&](Index inSequence, Index inStep) { inputTermsGradient[inSequence] += gradient.sums[inStep]; });
    }
}

Sequence::State Sequence::zeroState() const
{
    return {Numbers(m_gates * m_cells), Numbers(m_gates * m_cells), Numbers(m_cells), Numbers(m_cells)};
}

Index Sequence::at(Index cell, Index gate) const
{
    return (cell / m_task.units * m_gates + gate) * m_task.units + cell % m_task.units;
}

Index Sequence::partOf(Index example, Index step, bool isInInputOrder) const
{
    return example * m_task.steps + (m_task.op.reverse && isInInputOrder ? m_task.steps - 1 - step : step);
}

void Sequence::forEachTerm(Index step, const std::function<void(Index, Index)>& work) const
{
    const Index size = m_gates * m_cells / m_task.batch;
    for (Index term = 0; term < m_gates * m_cells; ++term)
        work(partOf(term / size, step, true) * size + term % size, term);
}

void Sequence::forEachOutput(Index step, const std::function<void(Index, Index)>& work) const
{
    if (!m_task.op.returnSequences && step + 1 < m_task.steps)
        return;
    const Index size = m_cells / m_task.batch;
    for (Index cell = 0; cell < m_cells; ++cell)
        work(m_task.op.returnSequences ? partOf(cell / size, step, m_task.op.keepsOrder) * size + cell % size : cell,
             cell);
}

double Sequence::apply(const ScalarFunction& function, double x, Index step, Index cell, double scale)
{
    if (function.isOnKink(x, m_kinkMargin * scale)) {
        Index& firstKink = m_firstKink[cell / (m_cells / m_task.batch)];
        firstKink = std::min(firstKink, step);
    }
    return function.value(x);
}

void Sequence::advance(Index step)
{
    State& state = m_states[step + 1];
    m_task.addStateTerms(state.stateTerms, m_states[step].hidden);
    forEachTerm(step, [&](Index inSequence, Index inStep) {
        state.sums[inStep] = m_task.inputTerms[inSequence] + state.stateTerms[inStep];
    });
    if (m_task.op.cell == Cell::Lstm) {
        advanceLstm(step);
    } else if (m_task.op.cell == Cell::Simple) {
        for (Index cell = 0; cell < m_cells; ++cell)
            state.hidden[cell] = apply(m_activation, state.sums[cell], step, cell);
    } else {
        advanceGru(step);
    }
    if (m_data.rounds) {
        addStateRounding(state.hidden, m_data.judgedType, 2 * step);
        addStateRounding(state.memory, m_data.judgedType, 2 * step + 1);
    }
}

void Sequence::advanceLstm(Index step)
{
    State& state = m_states[step + 1];
    for (Index cell = 0; cell < m_cells; ++cell) {
        const auto gate = [&](Index which) { return apply(m_gateActivation, state.sums[at(cell, which)], step, cell); };
        const double kept = gate(ForgetGate) * m_states[step].memory[cell];
        const double added = gate(InputGate) * apply(m_activation, state.sums[at(cell, LstmCandidate)], step, cell);
        state.memory[cell] = kept + added;
        state.hidden[cell] =
            gate(OutputGate) * apply(m_activation, kept + added, step, cell, std::abs(kept) + std::abs(added));
    }
}

void Sequence::advanceGru(Index step)
{
    const Numbers& before = m_states[step].hidden;
    State& state = m_states[step + 1];
    const auto gate = [&](Index cell, Index which) {
        return apply(m_gateActivation, state.sums[at(cell, which)], step, cell);
    };

    Numbers resetTerms(state.stateTerms.size());
    for (Index cell = 0; cell < m_cells; ++cell) {
        if (m_task.op.cell == Cell::Gru)
            resetTerms[at(cell, GruCandidate)] = gate(cell, ResetGate) * state.stateTerms[at(cell, GruCandidate)];
        else
            state.memory[cell] = gate(cell, ResetGate) * before[cell];
    }
    if (m_task.op.cell == Cell::GruResetFirst)
        m_task.addStateTerms(resetTerms, state.memory);

    for (Index cell = 0; cell < m_cells; ++cell) {
        const Index candidate = at(cell, GruCandidate);
        state.sums[candidate] += resetTerms[candidate] - state.stateTerms[candidate];
        const double update = gate(cell, UpdateGate);
        state.hidden[cell] =
            update * before[cell] + (1 - update) * apply(m_activation, state.sums[candidate], step, cell);
    }
}

void Sequence::differentiateLstm(Index step, State& gradient) const
{
    const State& state = m_states[step + 1];
    for (Index cell = 0; cell < m_cells; ++cell) {
        const auto gate = [&](Index which) { return m_gateActivation.value(state.sums[at(cell, which)]); };
        const auto setGate = [&](Index which, double byValue) {
            gradient.sums[at(cell, which)] = byValue * slopeOf(m_gateActivation, state.sums[at(cell, which)]);
        };
        const double candidate = state.sums[at(cell, LstmCandidate)];
        const double hidden = std::exchange(gradient.hidden[cell], 0);
        const double memory =
            gradient.memory[cell] + hidden * gate(OutputGate) * slopeOf(m_activation, state.memory[cell]);
        setGate(InputGate, memory * m_activation.value(candidate));
        setGate(ForgetGate, memory * m_states[step].memory[cell]);
        setGate(OutputGate, hidden * m_activation.value(state.memory[cell]));
        gradient.sums[at(cell, LstmCandidate)] = memory * gate(InputGate) * slopeOf(m_activation, candidate);
        gradient.memory[cell] = memory * gate(ForgetGate);
    }
    gradient.stateTerms = gradient.sums;
}

void Sequence::differentiateGru(Index step, State& gradient) const
{
    const Numbers& before = m_states[step].hidden;
    const State& state = m_states[step + 1];
    const auto gate = [&](Index cell, Index which) { return m_gateActivation.value(state.sums[at(cell, which)]); };
    const auto setGate = [&](Index cell, Index which, double byValue) {
        const Index position = at(cell, which);
        gradient.stateTerms[position] = gradient.sums[position] =
            byValue * slopeOf(m_gateActivation, state.sums[position]);
    };

    Numbers byResetTerms(state.stateTerms.size());
    for (Index cell = 0; cell < m_cells; ++cell) {
        const Index candidate = at(cell, GruCandidate);
        const double hidden = gradient.hidden[cell];
        const double update = gate(cell, UpdateGate);
        setGate(cell, UpdateGate, hidden * (before[cell] - m_activation.value(state.sums[candidate])));
        byResetTerms[candidate] = gradient.sums[candidate] =
            hidden * (1 - update) * slopeOf(m_activation, state.sums[candidate]);
        gradient.hidden[cell] = hidden * update;
    }

    Numbers byResetState(m_cells);
    if (m_task.op.cell == Cell::GruResetFirst)
        m_task.addStateGradient(byResetState, state.memory, byResetTerms);
    for (Index cell = 0; cell < m_cells; ++cell) {
        const Index candidate = at(cell, GruCandidate);
        if (m_task.op.cell == Cell::Gru) {
            setGate(cell, ResetGate, byResetTerms[candidate] * state.stateTerms[candidate]);
            gradient.stateTerms[candidate] = byResetTerms[candidate] * gate(cell, ResetGate);
        } else {
            setGate(cell, ResetGate, byResetState[cell] * before[cell]);
            gradient.hidden[cell] += byResetState[cell] * gate(cell, ResetGate);
        }
    }
}

void Sequence::differentiateSimple(Index step, State& gradient) const
{
    for (Index cell = 0; cell < m_cells; ++cell)
        gradient.sums[cell] =
            std::exchange(gradient.hidden[cell], 0) * slopeOf(m_activation, m_states[step + 1].sums[cell]);
    gradient.stateTerms = gradient.sums;
}

} // namespace layerbench::reference
