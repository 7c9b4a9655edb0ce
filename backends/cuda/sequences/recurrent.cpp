#include "backends/cuda/ops/convolution.h"
#include "backends/cuda/program/ops.h"

namespace layerbench::cuda {
namespace {

/// Some neighbouring gates.
struct GateRange
{
    Index first = 0;
    Index count = 0;
};

/// What carries the state from one step to the next. Its views are [rows, units] and [rows, gates * units].
struct StateProduct
{
    std::function<void(GateRange, const View& state, const View& terms)> addTerms;
    std::function<void(GateRange, const View& termGradients, const View& stateGradient)> addStateGradient;
    /// The rows are those of all steps.
    std::function<void(GateRange, const View& states, const View& termGradients)> addWeightGradient;
};

/// A cell that is made of a product and a kernel of ours in each step.
class ComposedCell
{
public:
    /// `sums` are the gates' terms from the input, [batch, steps, pixels, gates * units].
    ComposedCell(Program& program, const ops::Recurrent& op, const View& sums, const View& stateBias,
                 StateProduct product)
        : m_program(program),
          m_op(op),
          m_product(std::move(product)),
          m_sums(sums),
          m_stateBias(stateBias),
          m_steps(sums.shape[1]),
          m_rows(sums.shape[0] * sums.shape[2]),
          m_gates(gateCount(op.cell)),
          m_units(sums.shape[3] / m_gates),
          m_resetsFirst(op.cell == ops::Recurrent::Cell::GruResetFirst),
          m_states(allocateSteps(m_steps + 1, m_units)),
          m_resetStates(m_resetsFirst ? allocateSteps(m_steps, m_units) : View{}),
          m_terms(allocateSteps(m_steps, m_gates * m_units)),
          m_memory(op.cell == ops::Recurrent::Cell::Lstm ? program.allocateSingles({m_steps + 1, m_rows, m_units})
                                                         : View{})
    {
        program.markComposed();
    }

    void addForward(const View& output)
    {
        for (Index step = 0; step < m_steps; ++step) {
            m_product.addTerms(firstGates(), m_states.slice(0, step), m_terms.slice(0, step));
            if (m_resetsFirst) {
                m_program.add(CellForward{stepOf(step, true), m_resetStates.slice(0, step).array});
                m_product.addTerms(candidate, m_resetStates.slice(0, step), m_terms.slice(0, step));
            }
            m_program.add(CellForward{stepOf(step), m_states.slice(0, step + 1).array, outputAt(output, step)});
        }
    }

    void addBackward(const View& upstream, const View& sumGradients, const View& stateBiasGradient)
    {
        const View termGradients = allocateSteps(m_steps, m_gates * m_units);
        const View stateGradient = m_program.allocate({m_rows, m_units});
        float* carried = m_program.allocateSingles({m_rows, m_units}).singles();
        for (Index step = m_steps - 1; step >= 0; --step) {
            const View terms = termGradients.slice(0, step);
            CellBackward kernel{stepOf(step),
                                step == m_steps - 1,
                                outputAt(upstream, step),
                                stateGradient.array,
                                carried,
                                sumGradients.reshaped(m_sums.shape).slice(1, inputStep(step)).array,
                                terms.array};
            m_program.add(kernel);
            if (m_resetsFirst) {
                m_product.addStateGradient(candidate, terms, stateGradient);
                kernel.isResetting = true;
                m_program.add(kernel);
            }
            if (step > 0)
                m_product.addStateGradient(firstGates(), terms, stateGradient);
        }
        const View allTerms = allRows(termGradients);
        m_product.addWeightGradient(firstGates(), allRows(m_states), allTerms);
        if (m_resetsFirst)
            m_product.addWeightGradient(candidate, allRows(m_resetStates), allTerms);
        addSum(m_program, allTerms, stateBiasGradient);
    }

private:
    static constexpr GateRange candidate{2, 1};

    GateRange firstGates() const { return {0, m_resetsFirst ? 2 : m_gates}; }
    Index inputStep(Index step) const { return m_op.reverse ? m_steps - 1 - step : step; }

    /// Each step starts on the boundary that cuDNN's fast kernels need.
    View allocateSteps(Index steps, Index columns)
    {
        constexpr Index alignment = 8;
        const Index stride = (m_rows * columns + alignment - 1) / alignment * alignment;
        View view = m_program.allocate({steps, stride}).reshaped({steps, m_rows, columns});
        view.strides[0] = stride;
        return view;
    }

    View allRows(const View& steps)
    {
        return addDenseCopy(m_program, steps.part(0, 0, m_steps)).reshaped({m_steps * m_rows, steps.shape[2]});
    }

    Array outputAt(const View& output, Index step) const
    {
        if (!m_op.returnSequences)
            return step == m_steps - 1 ? output.array : Array();
        return output.slice(1, m_op.keepsOrder ? inputStep(step) : step).array;
    }

    CellStep stepOf(Index step, bool isResetting = false) const
    {
        return {.cell = m_op.cell,
                .activation = m_op.activation,
                .gateActivation = m_op.gateActivation,
                .isResetting = isResetting,
                .rows = static_cast<int>(m_rows),
                .pixels = static_cast<int>(m_sums.shape[2]),
                .units = static_cast<int>(m_units),
                .gates = static_cast<int>(m_gates),
                .sumSteps = static_cast<int>(m_steps),
                .outputSteps = m_op.returnSequences ? static_cast<int>(m_steps) : 1,
                .sums = m_sums.slice(1, inputStep(step)).array,
                .terms = m_terms.slice(0, step).array,
                .stateBias = m_stateBias.array,
                .stateBefore = m_states.slice(0, step).array,
                .memoryBefore = m_memory.slice(0, step).singles(),
                .memory = m_memory.slice(0, step + 1).singles()};
    }

    Program& m_program;
    ops::Recurrent m_op;
    StateProduct m_product;
    View m_sums;
    View m_stateBias;
    Index m_steps;
    Index m_rows;
    Index m_gates;
    Index m_units;
    bool m_resetsFirst;
    View m_states; ///< the zero state, then one for each step
    View m_resetStates;
    View m_terms;
    View m_memory;
};

StateProduct matrixProduct(Program& program, const View& kernel, const View& kernelGradient)
{
    const auto of = [units = kernel.shape[0]](const View& view, GateRange gates) {
        return view.part(1, gates.first * units, gates.count * units);
    };
    return {[=, &program](GateRange gates, const View& state, const View& terms) {
                addProduct(program, state, of(kernel, gates), of(terms, gates));
            },
            [=, &program](GateRange gates, const View& terms, const View& gradient) {
                addProduct(program, of(terms, gates), of(kernel, gates).withAxesSwapped(0, 1), gradient);
            },
            [=, &program](GateRange gates, const View& states, const View& terms) {
                addProduct(program, states.withAxesSwapped(0, 1), of(terms, gates), of(kernelGradient, gates));
            }};
}

void planComposedRecurrent(Program& program, const ops::Recurrent& op, const KernelTensors& tensors)
{
    const RecurrentSizes sizes = recurrentSizes(tensors.inputs[0]->shape(), tensors.inputs[2]->shape());
    const Index rows = sizes.batch * sizes.steps;
    const Index columns = gateCount(op.cell) * sizes.units;
    const auto biasRow = [&](const std::vector<Tensor*>& all, Index row) {
        return row == 0 || op.cell == ops::Recurrent::Cell::Gru ? viewAt(all, 3).reshaped({2, columns}).slice(0, row)
                                                                : View{};
    };
    const View input = viewOf(tensors.inputs[0]).reshaped({rows, sizes.features});
    const View kernel = viewOf(tensors.inputs[1]);
    const View sums = program.allocate({rows, columns});
    addProduct(program, input, kernel, sums);
    if (const View bias = biasRow(tensors.inputs, 0))
        addMap(program, Formula{sums}.combine(BinaryFunction::Add, bias), sums);
    ComposedCell cell(program, op, sums.reshaped({sizes.batch, sizes.steps, 1, columns}), biasRow(tensors.inputs, 1),
                      matrixProduct(program, viewOf(tensors.inputs[2]), viewAt(tensors.inputGradients, 2)));
    cell.addForward(viewOf(tensors.output));
    if (!tensors.training())
        return;

    program.beginBackward();
    const View gradients = program.allocate(sums.shape);
    cell.addBackward(viewOf(tensors.outputGradient), gradients, biasRow(tensors.inputGradients, 1));
    addProduct(program, gradients, kernel.withAxesSwapped(0, 1),
               viewAt(tensors.inputGradients, 0).reshaped(input.shape));
    addProduct(program, input.withAxesSwapped(0, 1), gradients, viewAt(tensors.inputGradients, 1));
    addSum(program, gradients, biasRow(tensors.inputGradients, 0));
}

} // namespace

void plan(Program& program, const ops::Recurrent& op, const KernelTensors& tensors)
{
    program.addFirstSupported(
        {[&] { planCudnnRecurrent(program, op, tensors); }, [&] { planComposedRecurrent(program, op, tensors); }});
}

void plan(Program& program, const ops::ConvolutionalLstm& op, const KernelTensors& tensors)
{
    const View sums = viewOf(tensors.inputs[0]);
    const Index batch = sums.shape[0];
    const Index steps = sums.shape[1];
    const Index columns = sums.shape.back();
    addInEitherLayout(program, [&](ImageLayout layout) {
        const auto convolutionOf = [&](Index images) {
            Shape terms(sums.shape.begin() + 1, sums.shape.end());
            terms.front() = images;
            Shape states = terms;
            states.back() /= gateCount(ops::Recurrent::Cell::Lstm);
            return ConvolutionSteps(program, op.window, 1, states, terms, layout);
        };
        ConvolutionSteps each = convolutionOf(batch);
        const Array kernel = each.addKernel(viewOf(tensors.inputs[1]), tensors.isConstant(1));
        StateProduct product{[&](GateRange, const View& state, const View& terms) {
                                 each.addForward(each.addImage(state), kernel, terms);
                             },
                             [&](GateRange, const View& terms, const View& gradient) {
                                 each.addImageGradient(each.addResult(terms), kernel, gradient);
                             },
                             [&](GateRange, const View& states, const View& terms) {
                                 ConvolutionSteps all = convolutionOf(batch * steps);
                                 const Array images = all.addImage(states);
                                 all.addKernelGradient(images, all.addResult(terms), viewAt(tensors.inputGradients, 1));
                             }};
        ComposedCell cell(program, {op, ops::Recurrent::Cell::Lstm},
                          sums.reshaped({batch, steps, sums.size() / batch / steps / columns, columns}), {},
                          std::move(product));
        cell.addForward(viewOf(tensors.output));
        if (!tensors.training())
            return;
        program.beginBackward();
        cell.addBackward(viewOf(tensors.outputGradient), viewAt(tensors.inputGradients, 0), {});
    });
}

} // namespace layerbench::cuda
