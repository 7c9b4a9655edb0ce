#include "backends/eigen/recurrent/recurrent.h"

namespace layerbench::eigen {
namespace {

constexpr Index updateGate = 0;
constexpr Index resetGate = 1;
constexpr Index candidateGate = 2;

/// What does not depend on where the reset gate acts.
class GruKernel : public RecurrentKernel
{
protected:
    using RecurrentKernel::RecurrentKernel;

    Matrix gate(const Matrix& gates, Index number) const { return gateOf(gates, number, m_sizes.units); }

    void openGates(Place part) const
    {
        m_update.activate(part, gate(m_sums.at(part), updateGate));
        m_reset.activate(part, gate(m_sums.at(part), resetGate));
    }

    void blend(Place part) const
    {
        m_hidden.at(part) =
            m_candidate.at(part) + m_update.at(part) * (m_hidden.at(part.before()) - m_candidate.at(part));
    }

    /// Returns the gradient of the candidate's sums.
    Array differentiateBlend(Place part) const
    {
        Array hidden = m_hiddenGradient.at(part);
        m_gradients.upstream(part) = hidden * (m_hidden.at(part.before()) - m_candidate.at(part));
        passThrough(m_update, updateGate, part);
        m_gradients.upstream(part) = hidden * (1.0F - m_update.at(part));
        hidden *= m_update.at(part);
        return passThrough(m_candidate, candidateGate, part);
    }

    Array passThrough(const Gate& which, Index number, Place part) const
    {
        return m_gradients.passThrough(which, part, gate(m_sumGradients.at(part), number));
    }

    Gate m_update{m_cellSizes, m_op.gateActivation};
    Gate m_reset{m_cellSizes, m_op.gateActivation};
    Gate m_candidate{m_cellSizes, m_op.activation};
    GateGradients m_gradients{m_cellSizes};
    State m_room{m_cellSizes, State::Kept::Briefly};
};

class ResetAfterKernel : public GruKernel
{
public:
    ResetAfterKernel(const ops::Recurrent& op, const KernelTensors& tensors)
        : GruKernel(op, tensors, 3), m_bias(inputOf(tensors, 3), m_sizes.batch * m_sizes.steps, m_width, m_width)
    {
    }

private:
    static constexpr Range plainGates{0, 2};

    Matrix termsAt(Place place) const { return Matrix{m_terms.data(), m_sizes.batch, m_width}.rowsIn(place.rows); }

    void advance(Place place) const override
    {
        fillRows(termsAt(place), m_bias.values());
        if (place.step > 0)
            m_weights.addProduct(termsAt(place), m_hidden.matrixAt(place.before()));
        forEachPart(place, m_sizes.units, [&](Place part, Range) {
            const Range columns = plainGates.times(m_sizes.units);
            addMatrix(m_sums.at(part).columnsIn(columns), termsAt(part).columnsIn(columns));
            openGates(part);
            copyMatrix(m_candidateTerms.matrixAt(part), gate(termsAt(part), candidateGate));
            copyMatrix(m_candidate.sums().matrixAt(part), gate(m_sums.at(part), candidateGate));
            m_candidate.sums().at(part) += m_reset.at(part) * m_candidateTerms.at(part);
            m_candidate.activate(part);
            blend(part);
        });
    }

    void differentiate(Place place) const override
    {
        forEachPart(place, m_sizes.units, [&](Place part, Range) {
            const Array candidate = differentiateBlend(part);
            m_room.at(part) = candidate * m_reset.at(part);
            m_gradients.upstream(part) = candidate * m_candidateTerms.at(part);
            passThrough(m_reset, resetGate, part);
            const Range columns = plainGates.times(m_sizes.units);
            copyMatrix(m_termGradients.at(part).columnsIn(columns), m_sumGradients.at(part).columnsIn(columns));
            copyMatrix(gate(m_termGradients.at(part), candidateGate), m_room.matrixAt(part));
        });
        addStateGradient(place, m_termGradients);
    }

    void differentiateWeights() const override
    {
        m_weights.differentiate(m_hiddenBefore, m_termGradients);
        m_bias.differentiate(m_termGradients.whole().data);
    }

    Bias m_bias;                             ///< the second row
    Buffer m_terms{m_sizes.batch * m_width}; ///< the state's, with that bias
    State m_candidateTerms{m_cellSizes, State::Kept::InTraining};
    Sequence m_termGradients = trainingSequence(m_width);
};

class ResetFirstKernel : public GruKernel
{
public:
    ResetFirstKernel(const ops::Recurrent& op, const KernelTensors& tensors)
        : GruKernel(op, tensors, 2), m_candidateWeights(tensors, {candidateGate, 1})
    {
    }

private:
    void prepareForward() override
    {
        m_weights.prepareForward();
        m_candidateWeights.prepareForward();
    }

    void prepareBackward() override
    {
        m_weights.prepareBackward();
        m_candidateWeights.prepareBackward();
    }

    void advance(Place place) const override
    {
        addStateTerms(place);
        forEachPart(place, m_sizes.units, [&](Place part, Range) {
            openGates(part);
            m_room.at(part) = m_reset.at(part) * m_hidden.at(part.before());
            if (m_cellSizes.training)
                copyMatrix(m_resetStates.at(part), m_room.matrixAt(part));
        });
        m_candidateWeights.addProduct(m_sums.at(place), m_room.matrixAt(place));
        forEachPart(place, m_sizes.units, [&](Place part, Range) {
            m_candidate.activate(part, gate(m_sums.at(part), candidateGate));
            blend(part);
        });
    }

    void differentiate(Place place) const override
    {
        forEachPart(place, m_sizes.units, [&](Place part, Range) { differentiateBlend(part); });
        m_room.at(place).setZero();
        m_candidateWeights.addStateGradient(m_room.matrixAt(place), m_sumGradients.at(place));
        forEachPart(place, m_sizes.units, [&](Place part, Range) {
            m_gradients.upstream(part) = m_room.at(part) * m_hidden.at(part.before());
            passThrough(m_reset, resetGate, part);
            m_hiddenGradient.at(part) += m_room.at(part) * m_reset.at(part);
        });
        addStateGradient(place, m_sumGradients);
    }

    void differentiateWeights() const override
    {
        m_weights.differentiate(m_hiddenBefore, m_sumGradients);
        m_candidateWeights.differentiate(m_resetStates, m_sumGradients);
    }

    RecurrentWeights m_candidateWeights;
    Sequence m_resetStates = trainingSequence(m_sizes.units);
};

} // namespace

std::unique_ptr<Kernel> makeGruKernel(const ops::Recurrent& op, const KernelTensors& tensors)
{
    if (op.cell == ops::Recurrent::Cell::Gru)
        return std::make_unique<ResetAfterKernel>(op, tensors);
    return std::make_unique<ResetFirstKernel>(op, tensors);
}

} // namespace layerbench::eigen
