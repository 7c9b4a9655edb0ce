/// A recurrent cell run over all its steps, whatever kind of product carries its state from one to the next.
#pragma once

#include "backends/reference/kernels.h"
#include "backends/reference/scalar_functions.h"

#include <functional>

namespace layerbench::reference {

/// States are [batch, pixels, units], and the terms of the gates [batch, pixels, gates * units].
struct SequenceTask
{
    ops::Recurrent op;
    Index batch = 1;
    Index steps = 1;
    Index pixels = 1;
    Index units = 1;
    std::span<const double> inputTerms; ///< [batch, steps, pixels, gates * units]
    std::function<void(Numbers& terms, const Numbers& state)> addStateTerms;
    /// Also adds to the gradients of the product's weights.
    std::function<void(Numbers& stateGradient, const Numbers& state, const Numbers& termsGradient)> addStateGradient;
};

/// Runs the whole sequence on construction, and keeps every step's state.
class Sequence
{
public:
    Sequence(SequenceTask task, const OpData& data);

    void writeOutput() const;
    void addGradients(std::span<double> inputTermsGradient) const;

private:
    struct State
    {
        Numbers sums;       ///< of the gates, before their activations
        Numbers stateTerms; ///< of the state before
        Numbers memory;     ///< an LSTM's; or the state before, as a GRU has reset it
        Numbers hidden;
    };

    State zeroState() const;
    /// The position of a cell's gate among the terms.
    Index at(Index cell, Index gate) const;
    /// Where an example's part of a step lies in a tensor with an axis of steps, counted in such parts.
    Index partOf(Index example, Index step, bool isInInputOrder) const;
    void forEachTerm(Index step, const std::function<void(Index inSequence, Index inStep)>& work) const;
    void forEachOutput(Index step, const std::function<void(Index output, Index cell)>& work) const;
    /// Applies the function, and notes a kink. `scale` is the size of the terms that x is the sum of.
    double apply(const ScalarFunction& function, double x, Index step, Index cell, double scale = 1);
    double slopeOf(const ScalarFunction& function, double x) const { return function.slopeAt(x, m_data.kinkReach); }

    void advance(Index step);
    void advanceLstm(Index step);
    void advanceGru(Index step);
    /// These turn the gradient of a step's state into those of its sums and state terms, and into the part of the
    /// gradient of the state before that does not come through those terms.
    void differentiateLstm(Index step, State& gradient) const;
    void differentiateGru(Index step, State& gradient) const;
    void differentiateSimple(Index step, State& gradient) const;

    SequenceTask m_task;
    const OpData& m_data;
    Index m_gates;
    Index m_cells;
    const ScalarFunction& m_activation;
    const ScalarFunction& m_gateActivation;
    double m_kinkMargin;
    std::vector<State> m_states;    ///< the zero state, then one per step
    std::vector<Index> m_firstKink; ///< per example: from this step on, gradients pass through a kink
};

} // namespace layerbench::reference
