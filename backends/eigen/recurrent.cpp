#include "backends/eigen/activations.h"
#include "backends/eigen/bias.h"
#include "backends/eigen/kernels.h"

namespace layerbench::eigen {
namespace {

enum Gate { InputGate, ForgetGate, Candidate, OutputGate };
constexpr Index gateCount = 4;

/// Threads that take whole examples never wait for each other, but each reads all recurrent weights at every step.
/// Beyond what a core's cache holds, it is faster to share each step's product.
constexpr Index mostWeightsPerThread = 131072;

/// Buffers of [batch, steps, ...] are in the order of the input, so that one product covers all steps.
class LstmKernel : public Kernel
{
public:
    LstmKernel(const ops::Recurrent& op, const KernelTensors& tensors)
        : m_op(op),
          m_sizes(recurrentSizes(tensors.inputs[0]->shape(), tensors.inputs[2]->shape())),
          m_width(gateCount * m_sizes.units),
          m_rows(m_sizes.batch * m_sizes.steps),
          m_training(tensors.training()),
          m_activation(activationOf(op.activation)),
          m_gateActivation(activationOf(op.gateActivation)),
          m_input(inputOf(tensors, 0)),
          m_kernel(inputOf(tensors, 1)),
          m_recurrentKernel(inputOf(tensors, 2)),
          m_output(outputOf(tensors)),
          m_bias(inputOf(tensors, 3), m_rows, m_width),
          m_examples(m_sizes.batch, m_sizes.steps * (costOf({1, m_sizes.units, m_width}) + costPerCell()),
                     m_sizes.units * m_width <= mostWeightsPerThread ? m_sizes.batch : 1)
    {
    }

    void forward() override
    {
        const Matrix sums = everyStep(m_sums.data(), m_width);
        multiply(sums, everyStep(m_input.values, m_sizes.features), kernel(m_kernel.values), m_bias.fill(sums));
        m_examples.run([&](Range examples, Index) {
            for (Index step = 0; step < m_sizes.steps; ++step) {
                if (step > 0) {
                    multiply(atStep(m_sums, m_width, step).rowsIn(examples),
                             atStep(m_hiddenBefore, m_sizes.units, step).rowsIn(examples),
                             recurrentKernel(m_recurrentKernel.values), Update::Add);
                }
                forEachExample(examples, [&](Index example) { advance(example, step); });
            }
        });
    }

    void backward() override
    {
        m_examples.run([&](Range examples, Index) {
            const Matrix hidden = Matrix{m_hiddenGradient.data(), m_sizes.batch, m_sizes.units}.rowsIn(examples);
            for (Index step = m_sizes.steps - 1; step >= 0; --step) {
                forEachExample(examples, [&](Index example) { differentiate(example, step); });
                if (step > 0) {
                    multiply(hidden, atStep(m_sumGradients, m_width, step).rowsIn(examples),
                             recurrentKernel(m_recurrentKernel.values).transposed());
                }
            }
        });
        const Matrix sums = everyStep(m_sumGradients.data(), m_width);
        multiply(everyStep(m_input.gradient, m_sizes.features), sums, kernel(m_kernel.values).transposed());
        multiply(kernel(m_kernel.gradient), everyStep(m_input.values, m_sizes.features).transposed(), sums);
        multiply(recurrentKernel(m_recurrentKernel.gradient),
                 everyStep(m_hiddenBefore.data(), m_sizes.units).transposed(), sums);
        m_bias.differentiate(sums.data);
    }

    std::string implementation() const override { return "composed: a product and array expressions per step"; }

private:
    Index costPerCell() const { return (m_width + m_sizes.units) * functionCost; }
    Index position(Index step) const { return m_op.reverse ? m_sizes.steps - 1 - step : step; }
    Index rowOf(Index example, Index step) const { return example * m_sizes.steps + position(step); }
    /// Inference keeps only the latest gates and memory of each example.
    Index savedRows() const { return m_training ? m_rows : m_sizes.batch; }
    Index savedRowOf(Index example, Index step) const { return m_training ? rowOf(example, step) : example; }

    Matrix kernel(float* elements) const { return {elements, m_sizes.features, m_width}; }
    Matrix recurrentKernel(float* elements) const { return {elements, m_sizes.units, m_width}; }
    Matrix everyStep(float* elements, Index columns) const { return {elements, m_rows, columns}; }

    Matrix atStep(const Buffer& buffer, Index columns, Index step) const
    {
        return {buffer.data() + position(step) * columns, m_sizes.batch, columns, m_sizes.steps * columns};
    }

    Array units(float* elements, Index row) const { return {elements + row * m_sizes.units, m_sizes.units}; }
    Array units(const Buffer& buffer, Index row) const { return units(buffer.data(), row); }
    Array gate(const Buffer& buffer, Index row, Gate which) const { return units(buffer, row * gateCount + which); }
    const Activation& activationAt(Gate which) const { return which == Candidate ? m_activation : m_gateActivation; }

    bool givesOutput(Index step) const { return m_op.returnSequences || step + 1 == m_sizes.steps; }

    Array output(float* tensor, Index example, Index step) const
    {
        return units(tensor, m_op.returnSequences ? example * m_sizes.steps + step : example);
    }

    Array memoryBefore(Index example, Index step) const
    {
        return step == 0 ? units(m_zeros, 0) : units(m_memory, savedRowOf(example, step - 1));
    }

    template <typename Work>
    void forEachExample(Range examples, const Work& work) const
    {
        Partition(examples.count, costPerCell()).forEach([&](Index i, Index) { work(examples.first + i); });
    }

    void advance(Index example, Index step) const
    {
        const Index row = savedRowOf(example, step);
        const auto value = [&](Gate which) { return gate(m_gates, row, which); };
        for (const Gate which : {InputGate, ForgetGate, Candidate, OutputGate}) {
            Array result = value(which);
            activationAt(which).apply(result, gate(m_sums, rowOf(example, step), which));
        }
        Array memory = units(m_memory, row);
        memory = value(ForgetGate) * memoryBefore(example, step) + value(InputGate) * value(Candidate);
        Array activated = units(m_activatedMemory, row);
        m_activation.apply(activated, memory);

        const auto hidden = value(OutputGate) * activated;
        if (step + 1 < m_sizes.steps)
            units(m_hiddenBefore, rowOf(example, step + 1)) = hidden;
        if (givesOutput(step))
            output(m_output.values, example, step) = hidden;
    }

    /// From the gradients of a step's hidden state and memory to those of its gate sums and of the memory before.
    void differentiate(Index example, Index step) const
    {
        Array hidden = units(m_hiddenGradient, example);
        Array memory = units(m_memoryGradient, example);
        if (step + 1 == m_sizes.steps) {
            hidden.setZero();
            memory.setZero();
        }
        if (givesOutput(step))
            hidden += output(m_output.gradient, example, step);

        const Index row = rowOf(example, step);
        const auto value = [&](Gate which) { return gate(m_gates, row, which); };
        Array upstream = units(m_upstream, example);
        const auto passThrough = [&](Gate which, const auto& gateGradient) {
            upstream = gateGradient;
            Array sumGradient = gate(m_sumGradients, row, which);
            activationAt(which).differentiate(sumGradient, upstream, gate(m_sums, row, which), value(which));
        };
        passThrough(OutputGate, hidden * units(m_activatedMemory, row));

        // The hidden state's gradient has served, and its room takes what it adds to the memory's.
        upstream = hidden * value(OutputGate);
        m_activation.differentiate(hidden, upstream, units(m_memory, row), units(m_activatedMemory, row));
        memory += hidden;

        passThrough(InputGate, memory * value(Candidate));
        passThrough(ForgetGate, memory * memoryBefore(example, step));
        passThrough(Candidate, memory * value(InputGate));
        memory *= value(ForgetGate);
    }

    ops::Recurrent m_op;
    RecurrentSizes m_sizes;
    Index m_width; ///< of all gates together
    Index m_rows;
    bool m_training;
    const Activation& m_activation;
    const Activation& m_gateActivation;
    Operand m_input;
    Operand m_kernel;
    Operand m_recurrentKernel;
    Operand m_output;
    Bias m_bias;
    Partition m_examples;

    Buffer m_zeros{m_sizes.units};
    Buffer m_sums{m_rows * m_width};               ///< of the gates, before their activations
    Buffer m_hiddenBefore{m_rows * m_sizes.units}; ///< stays zero at the first step
    Buffer m_gates{savedRows() * m_width};
    Buffer m_memory{savedRows() * m_sizes.units};
    Buffer m_activatedMemory{savedRows() * m_sizes.units};

    Buffer m_sumGradients{m_training ? m_rows * m_width : 0};
    Buffer m_hiddenGradient{m_sizes.batch * m_sizes.units};
    Buffer m_memoryGradient{m_sizes.batch * m_sizes.units};
    Buffer m_upstream{m_sizes.batch * m_sizes.units}; ///< of one activation
};

} // namespace

std::unique_ptr<Kernel> makeKernel(const ops::Recurrent& op, const KernelTensors& tensors)
{
    return std::make_unique<LstmKernel>(op, tensors);
}

} // namespace layerbench::eigen
