/// What all cells of ops::Recurrent share: the input's terms in one product, the walk over the steps, and the output.
#pragma once

#include "backends/eigen/recurrent/cells.h"
#include "backends/eigen/steps/projection.h"

namespace layerbench::eigen {

/// A matrix per step with a row per example. They lie in the order of the input, so that one product covers them all.
class Sequence
{
public:
    Sequence(const ops::Recurrence& op, RecurrentSizes sizes, Index columns)
        : m_op(op), m_sizes(sizes), m_columns(columns), m_values(sizes.batch * sizes.steps * columns)
    {
    }

    Matrix whole() const { return {m_values.data(), m_sizes.batch * m_sizes.steps, m_columns}; }

    Matrix at(Place place) const
    {
        float* first = whole().row(inputStepOf(m_op, place.step, m_sizes.steps));
        return Matrix{first, m_sizes.batch, m_columns, m_sizes.steps * m_columns}.rowsIn(place.rows);
    }

private:
    ops::Recurrence m_op;
    RecurrentSizes m_sizes;
    Index m_columns;
    Buffer m_values;
};

/// The recurrent kernel's part for some neighbouring gates.
class RecurrentWeights
{
public:
    RecurrentWeights(const KernelTensors& tensors, Range gates);

    /// Once per call, before the first step in that direction.
    void prepareForward() { m_forward.refresh(partOf(m_kernel.values)); }
    void prepareBackward() { m_backward->refresh(partOf(m_kernel.values).transposed()); }

    // `sums` has the columns of all gates.

    void addProduct(const Matrix& sums, const Matrix& states) const;
    void addStateGradient(const Matrix& stateGradients, const Matrix& sums) const;
    void differentiate(const Sequence& states, const Sequence& sums) const;

private:
    Matrix partOf(float* kernel) const { return Matrix{kernel, m_units, m_width}.columnsIn(m_columns); }

    Operand m_kernel;
    Index m_units;
    Index m_width;
    Range m_columns;
    PackedFactor m_forward;
    std::optional<PackedFactor> m_backward;
};

class RecurrentKernel : public Kernel
{
public:
    void forward() final;
    void backward() final;
    KernelName implementation() const final { return KernelName::composed("a product and array expressions per step"); }

protected:
    /// m_weights covers the first `gates` of the recurrent kernel.
    RecurrentKernel(const ops::Recurrent& op, const KernelTensors& tensors, Index gates);

    virtual void prepareForward() { m_weights.prepareForward(); }
    virtual void prepareBackward() { m_weights.prepareBackward(); }
    /// From m_sums, which it may change, to m_hidden.
    virtual void advance(Place place) const = 0;
    /// From m_hiddenGradient to m_sumGradients, and to m_hiddenGradient for the step before.
    virtual void differentiate(Place place) const = 0;
    virtual void differentiateWeights() const { m_weights.differentiate(m_hiddenBefore, m_sumGradients); }

    /// Adds the state's terms to m_sums.
    void addStateTerms(Place place) const;
    /// Adds to m_hiddenGradient what comes back through the product with m_weights.
    void addStateGradient(Place place, const Sequence& sumGradients) const;
    /// Empty outside training.
    Sequence trainingSequence(Index columns) const { return {m_op, m_sizes, m_cellSizes.training ? columns : 0}; }

    ops::Recurrent m_op;
    RecurrentSizes m_sizes;
    CellSizes m_cellSizes;
    Index m_width; ///< of all gates together
    RecurrentWeights m_weights;
    Sequence m_sums{m_op, m_sizes, m_width};
    Sequence m_sumGradients = trainingSequence(m_width);
    Sequence m_hiddenBefore = trainingSequence(m_sizes.units);
    State m_hidden{m_cellSizes, State::Kept::OneStep};
    State m_hiddenGradient{m_cellSizes, State::Kept::Briefly};

private:
    /// Nothing for a step that gives no output.
    std::optional<Matrix> outputAt(float* tensor, Place place) const;

    Projection m_projection;
    Operand m_output;
    Partition m_examples;
};

std::unique_ptr<Kernel> makeGruKernel(const ops::Recurrent& op, const KernelTensors& tensors);

} // namespace layerbench::eigen
