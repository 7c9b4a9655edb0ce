#include "backends/eigen/recurrent/recurrent.h"

#include "backends/eigen/steps/kernels.h"

namespace layerbench::eigen {
namespace {

/// Threads that take whole examples never wait for each other, but each reads all recurrent weights at every step.
/// Beyond what a core's cache holds, it is faster to share each step's product.
constexpr Index mostWeightsPerThread = 131072;

/// Every step reads the recurrent kernel, so even a few examples repay packing it.
Packing stepPacking(const KernelTensors& tensors)
{
    if (tensors.output->shape()[0] == 1)
        return Packing::ByEigen;
    return tensors.isConstant(2) ? Packing::Once : Packing::PerCall;
}

class SimpleKernel : public RecurrentKernel
{
public:
    SimpleKernel(const ops::Recurrent& op, const KernelTensors& tensors) : RecurrentKernel(op, tensors, 1) {}

private:
    void advance(Place place) const override
    {
        addStateTerms(place);
        forEachPart(place, m_sizes.units, [&](Place part, Range) {
            m_gate.activate(part, m_sums.at(part));
            m_hidden.at(part) = m_gate.at(part);
        });
    }

    void differentiate(Place place) const override
    {
        m_gradients.upstream(place) = m_hiddenGradient.at(place);
        m_gradients.passThrough(m_gate, place, m_sumGradients.at(place));
        m_hiddenGradient.at(place).setZero();
        addStateGradient(place, m_sumGradients);
    }

    Gate m_gate{m_cellSizes, m_op.activation};
    GateGradients m_gradients{m_cellSizes};
};

class LstmKernel : public RecurrentKernel
{
public:
    LstmKernel(const ops::Recurrent& op, const KernelTensors& tensors) : RecurrentKernel(op, tensors, 4) {}

private:
    void advance(Place place) const override
    {
        addStateTerms(place);
        m_cells.advance(place, m_sums.at(place), m_hidden);
    }

    void differentiate(Place place) const override
    {
        m_cells.differentiate(place, m_sumGradients.at(place), m_hiddenGradient);
        m_hiddenGradient.at(place).setZero();
        addStateGradient(place, m_sumGradients);
    }

    LstmCells m_cells{m_cellSizes, m_op};
};

} // namespace

RecurrentWeights::RecurrentWeights(const KernelTensors& tensors, Range gates)
    : m_kernel(inputOf(tensors, 2)),
      m_units(tensors.inputs[2]->shape()[0]),
      m_width(tensors.inputs[2]->size() / m_units),
      m_columns(gates.times(m_units)),
      m_forward(partOf(m_kernel.values), stepPacking(tensors))
{
    if (tensors.training())
        m_backward.emplace(partOf(m_kernel.values).transposed(), stepPacking(tensors));
}

void RecurrentWeights::addProduct(const Matrix& sums, const Matrix& states) const
{
    m_forward.addProduct(sums.columnsIn(m_columns), states);
}

void RecurrentWeights::addStateGradient(const Matrix& stateGradients, const Matrix& sums) const
{
    m_backward->addProduct(stateGradients, sums.columnsIn(m_columns));
}

void RecurrentWeights::differentiate(const Sequence& states, const Sequence& sums) const
{
    if (m_kernel.gradient)
        multiply(partOf(m_kernel.gradient), states.whole().transposed(), sums.whole().columnsIn(m_columns));
}

RecurrentKernel::RecurrentKernel(const ops::Recurrent& op, const KernelTensors& tensors, Index gates)
    : m_op(op),
      m_sizes(recurrentSizes(tensors.inputs[0]->shape(), tensors.inputs[2]->shape())),
      m_cellSizes{m_sizes.batch, m_sizes.steps, m_sizes.units, tensors.training()},
      m_width(gateCount(op.cell) * m_sizes.units),
      m_weights(tensors, {0, gates}),
      m_projection({m_sizes.batch * m_sizes.steps, m_sizes.features, m_width}, tensors, inputOf(tensors, 3)),
      m_output(outputOf(tensors)),
      m_examples(m_sizes.batch, m_sizes.steps * (costOf({1, m_sizes.units, m_width}) + m_sizes.units * costPerCell),
                 m_sizes.units * m_width <= mostWeightsPerThread ? m_sizes.batch : 1)
{
}

void RecurrentKernel::forward()
{
    m_projection.apply(m_sums.whole().data);
    prepareForward();
    m_examples.run([&](Range examples, Index) {
        for (Place place{0, examples}; place.step < m_sizes.steps; ++place.step) {
            advance(place);
            if (const std::optional<Matrix> output = outputAt(m_output.values, place))
                copyMatrix(*output, m_hidden.matrixAt(place));
            if (m_cellSizes.training)
                copyMatrix(m_hiddenBefore.at(place), m_hidden.matrixAt(place.before()));
        }
    });
}

void RecurrentKernel::backward()
{
    prepareBackward();
    m_examples.run([&](Range examples, Index) {
        m_hiddenGradient.at({0, examples}).setZero();
        for (Place place{m_sizes.steps - 1, examples}; place.step >= 0; --place.step) {
            if (const std::optional<Matrix> upstream = outputAt(m_output.gradient, place))
                addMatrix(m_hiddenGradient.matrixAt(place), *upstream);
            differentiate(place);
        }
    });
    m_projection.differentiate(m_sumGradients.whole().data);
    differentiateWeights();
}

void RecurrentKernel::addStateTerms(Place place) const
{
    if (place.step > 0)
        m_weights.addProduct(m_sums.at(place), m_hidden.matrixAt(place.before()));
}

void RecurrentKernel::addStateGradient(Place place, const Sequence& sumGradients) const
{
    if (place.step > 0)
        m_weights.addStateGradient(m_hiddenGradient.matrixAt(place), sumGradients.at(place));
}

std::optional<Matrix> RecurrentKernel::outputAt(float* tensor, Place place) const
{
    const std::optional<Index> step = outputStepOf(m_op, place.step, m_sizes.steps);
    if (!step)
        return std::nullopt;
    const Index stride = (m_op.returnSequences ? m_sizes.steps : 1) * m_sizes.units;
    return Matrix{tensor + *step * m_sizes.units, m_sizes.batch, m_sizes.units, stride}.rowsIn(place.rows);
}

std::unique_ptr<Kernel> makeKernel(const ops::Recurrent& op, const KernelTensors& tensors)
{
    if (op.cell == ops::Recurrent::Cell::Lstm)
        return std::make_unique<LstmKernel>(op, tensors);
    if (op.cell == ops::Recurrent::Cell::Simple)
        return std::make_unique<SimpleKernel>(op, tensors);
    return makeGruKernel(op, tensors);
}

} // namespace layerbench::eigen
