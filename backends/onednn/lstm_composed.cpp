#include "backends/onednn/lstm.h"
#include "backends/onednn/steps.h"

namespace layerbench::onednn {
namespace {

constexpr Index inputGate = 0;
constexpr Index forgetGate = 1;
constexpr Index candidateGate = 2;
constexpr Index outputGate = 3;

/// Products see a step's gates as [batch, gates * units]. Element-wise primitives need each gate contiguous, and see
/// them as [gates, batch, units].
class ComposedLstm : public Lstm
{
public:
    ComposedLstm(Program& program, const ops::Recurrent& op, const KernelTensors& tensors)
        : m_program(program),
          m_op(op),
          m_tensors(tensors),
          m_sizes(recurrentSizes(tensors.inputs[0]->shape(), tensors.inputs[2]->shape())),
          m_kernel(denseView(tensors.inputs[1], tensors.inputs[1]->shape())),
          m_recurrentKernel(denseView(tensors.inputs[2], tensors.inputs[2]->shape())),
          m_sums(program.allocate(Shape{m_sizes.steps, m_sizes.batch, gateCount * m_sizes.units})),
          m_hidden(program.filled({m_sizes.steps + 1, m_sizes.batch, m_sizes.units}, 0)),
          m_memory(program.filled(m_hidden.shape(), 0)),
          m_gateSums(allocateSaved({gateCount, m_sizes.batch, m_sizes.units})),
          m_gates(allocateSaved({gateCount, m_sizes.batch, m_sizes.units})),
          m_activatedMemory(allocateSaved({m_sizes.batch, m_sizes.units})),
          m_temporary(program.allocate(Shape{m_sizes.batch, m_sizes.units}))
    {
        program.markComposed();
    }

    View addForward(const View& input) override
    {
        m_input = input;
        addProduct(m_program, rows(input), m_kernel, rows(m_sums),
                   {.bias = biasOf(m_tensors.inputs), .rightIsConstant = m_tensors.isConstant(1)});
        m_program.repeat(m_sizes.steps, [&] { addStep(); });
        return after(m_hidden);
    }

    void addBackward(const View& hiddenGradient, const View& inputGradient) override
    {
        const View hiddenCarry = m_program.allocate(m_temporary.layout);
        const View memoryCarry = m_program.allocate(m_temporary.layout);
        m_program.addClear(hiddenCarry);
        m_program.addClear(memoryCarry);
        // Transposed once, and not by each step's product.
        const View transposed = m_recurrentKernel.transposed();
        const View recurrentKernel = m_program.converted(transposed, denseLayout(transposed.shape()));
        // The sums have served, so their gradients take their place.
        m_program.repeat(m_sizes.steps, [&] {
            add(hiddenCarry, hiddenGradient.slicesBackwards(), hiddenCarry);
            addCellGradients(hiddenCarry, memoryCarry, m_sums.slicesBackwards());
            addProduct(m_program, m_sums.slicesBackwards(), recurrentKernel, hiddenCarry);
        });

        const View sumGradients = rows(m_sums);
        addProduct(m_program, sumGradients, m_kernel.transposed(), rows(inputGradient));
        addProduct(m_program, rows(m_input).transposed(), sumGradients,
                   denseView(m_tensors.inputGradients[1], m_kernel.shape()));
        addProduct(m_program, rows(before(m_hidden)).transposed(), sumGradients,
                   denseView(m_tensors.inputGradients[2], m_recurrentKernel.shape()));
        if (const View biasGradient = biasOf(m_tensors.inputGradients))
            addSum(m_program, sumGradients, biasGradient);
    }

private:
    void addStep()
    {
        ProductOptions accumulating;
        accumulating.rightIsConstant = m_tensors.isConstant(2);
        accumulating.postOps.append_sum();
        addProduct(m_program, before(m_hidden).slices(), m_recurrentKernel, m_sums.slices(), accumulating);

        const View gateSums = current(m_gateSums);
        const View gates = current(m_gates);
        m_program.addCopy(byGate(m_sums.slices()), gateSums);
        for (Index gate = 0; gate < gateCount; ++gate)
            addUnary(m_program, activationOf(gate), gateSums.slice(gate), gates.slice(gate));

        const View memory = after(m_memory).slices();
        multiply(gates.slice(forgetGate), before(m_memory).slices(), memory);
        multiply(gates.slice(inputGate), gates.slice(candidateGate), m_temporary);
        add(memory, m_temporary, memory);
        addUnary(m_program, m_op.activation, memory, current(m_activatedMemory));
        multiply(gates.slice(outputGate), current(m_activatedMemory), after(m_hidden).slices());
    }

    /// From the gradients of a step's hidden state and memory to those of its sums and of the memory before.
    void addCellGradients(const View& hidden, const View& memory, const View& sums)
    {
        const View gates = m_gates.slicesBackwards();
        const View activatedMemory = m_activatedMemory.slicesBackwards();
        multiply(hidden, gates.slice(outputGate), m_temporary);
        addUnaryGradient(m_program, m_op.activation, after(m_memory).slicesBackwards(), activatedMemory, m_temporary,
                         m_temporary);
        add(memory, m_temporary, memory);

        const View gradients = m_program.allocate(gates.layout);
        multiply(memory, gates.slice(candidateGate), gradients.slice(inputGate));
        multiply(memory, before(m_memory).slicesBackwards(), gradients.slice(forgetGate));
        multiply(memory, gates.slice(inputGate), gradients.slice(candidateGate));
        multiply(hidden, activatedMemory, gradients.slice(outputGate));
        multiply(memory, gates.slice(forgetGate), memory);
        for (Index gate = 0; gate < gateCount; ++gate) {
            addUnaryGradient(m_program, activationOf(gate), m_gateSums.slicesBackwards().slice(gate), gates.slice(gate),
                             gradients.slice(gate), gradients.slice(gate));
        }
        m_program.addCopy(gradients, byGate(sums));
    }

    void add(const View& left, const View& right, const View& output)
    {
        addBinary(m_program, dnnl::algorithm::binary_add, left, right, output);
    }

    void multiply(const View& left, const View& right, const View& output)
    {
        addBinary(m_program, dnnl::algorithm::binary_mul, left, right, output);
    }

    /// Training keeps one for each step; inference has a single one.
    View allocateSaved(Shape shape)
    {
        shape.insert(shape.begin(), m_tensors.training() ? m_sizes.steps : 1);
        return m_program.allocate(shape);
    }

    View current(const View& saved) const { return m_tensors.training() ? saved.slices() : saved.slice(0); }
    /// The states that the steps start from, and those that they end with.
    View before(const View& states) const { return states.reshaped({m_sizes.steps, m_sizes.batch, m_sizes.units}); }
    View after(const View& states) const { return before(states.slice(1)); }

    View rows(const View& sequence) const
    {
        return sequence.reshaped({m_sizes.steps * m_sizes.batch, sequence.shape().back()});
    }

    View byGate(const View& sums) const
    {
        return sums.reshaped({m_sizes.batch, gateCount, m_sizes.units}).withAxesSwapped(0, 1);
    }

    View biasOf(const std::vector<Tensor*>& tensors) const
    {
        return denseView(optionalAt(tensors, 3), {1, gateCount * m_sizes.units});
    }

    UnaryFunction activationOf(Index gate) const
    {
        return gate == candidateGate ? m_op.activation : m_op.gateActivation;
    }

    Program& m_program;
    const ops::Recurrent& m_op;
    const KernelTensors& m_tensors;
    RecurrentSizes m_sizes;
    View m_kernel;
    View m_recurrentKernel;
    View m_sums;
    View m_hidden; ///< the zero state, then one per step
    View m_memory; ///< likewise
    View m_gateSums;
    View m_gates;
    View m_activatedMemory;
    View m_temporary;
    View m_input;
};

} // namespace

std::unique_ptr<Lstm> makeComposedLstm(Program& program, const ops::Recurrent& op, const KernelTensors& tensors)
{
    return std::make_unique<ComposedLstm>(program, op, tensors);
}

} // namespace layerbench::onednn
