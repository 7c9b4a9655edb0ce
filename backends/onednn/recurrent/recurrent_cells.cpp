#include "backends/onednn/recurrent/recurrent_cells.h"

namespace layerbench::onednn {
namespace {

class SimpleCell : public ComposedCell
{
public:
    SimpleCell(const Timeline& timeline, StateProduct& product)
        : m_time(timeline), m_product(product), m_sums(timeline.allocateSaved())
    {
    }

    void addStep(const View& sums, const View& before, const View& after) override
    {
        m_product.addForward(before, m_time.now(m_sums), {});
        m_time.add(m_time.now(m_sums), sums, m_time.now(m_sums));
        addUnary(m_time.program, m_time.op.activation, m_time.now(m_sums), after);
    }

    void addStepGradient(const View& /*before*/, const View& after, const View& gradient, const View& sums) override
    {
        addUnaryGradient(m_time.program, m_time.op.activation, m_time.now(m_sums), after, gradient, sums);
        m_product.addStateGradient(sums, gradient);
    }

    void addWeightGradients(const View& states, const View& sums) override
    {
        m_product.addWeightGradients(states, sums);
    }

private:
    const Timeline& m_time;
    StateProduct& m_product;
    View m_sums;
};

/// The activations' inputs and outputs, for all gates of all steps.
class Gates
{
public:
    static constexpr Index candidate = 2;

    Gates(const Timeline& timeline, Index count)
        : m_time(timeline), m_sums(timeline.allocateSaved(count)), m_values(timeline.allocateSaved(count))
    {
    }

    View sums() const { return m_time.now(m_sums); }
    View sum(Index gate) const { return m_time.gate(sums(), gate); }
    View operator[](Index gate) const { return m_time.gate(m_time.now(m_values), gate); }

    void addActivation(Index gate) const { addUnary(m_time.program, activationOf(gate), sum(gate), (*this)[gate]); }
    /// Turns the gradient of a gate into that of its sum.
    void addGradient(Index gate, const View& gradient) const
    {
        addUnaryGradient(m_time.program, activationOf(gate), sum(gate), (*this)[gate], gradient, gradient);
    }

private:
    UnaryFunction activationOf(Index gate) const
    {
        return gate == candidate ? m_time.op.activation : m_time.op.gateActivation;
    }

    const Timeline& m_time;
    View m_sums;
    View m_values;
};

class LstmCell : public ComposedCell
{
public:
    LstmCell(const Timeline& timeline, StateProduct& product)
        : m_time(timeline),
          m_product(product),
          m_gates(timeline, count),
          m_memory(timeline.allocateStates()),
          m_activatedMemory(timeline.allocateSaved()),
          m_temporary(timeline.allocateStep())
    {
    }

    void addStep(const View& sums, const View& before, const View& after) override
    {
        m_product.addForward(before, sums, Epilogue().accumulate());
        m_time.addSplitting(sums, m_gates.sums());
        for (Index gate = 0; gate < count; ++gate)
            m_gates.addActivation(gate);
        m_time.multiply(m_gates[input], m_gates[Gates::candidate], m_temporary);
        addBinary(m_time.program, BinaryFunction::Multiply, m_gates[forget], memoryBefore(), memoryAfter(),
                  Epilogue().combine(dnnl::algorithm::binary_add, m_temporary));
        addUnary(m_time.program, m_time.op.activation, memoryAfter(), m_time.now(m_activatedMemory));
        m_time.multiply(m_gates[output], m_time.now(m_activatedMemory), after);
    }

    void beginBackward() override
    {
        m_memoryGradient = m_time.allocateStep();
        m_time.program.addClear(m_memoryGradient);
    }

    void addStepGradient(const View& /*before*/, const View& /*after*/, const View& gradient, const View& sums) override
    {
        const View activatedMemory = m_time.now(m_activatedMemory);
        m_time.multiply(gradient, m_gates[output], m_temporary);
        addUnaryGradient(m_time.program, m_time.op.activation, memoryAfter(), activatedMemory, m_temporary,
                         m_temporary);
        m_time.add(m_memoryGradient, m_temporary, m_memoryGradient);

        const View gradients = m_time.allocateStep(count);
        m_time.multiply(m_memoryGradient, m_gates[Gates::candidate], m_time.gate(gradients, input));
        m_time.multiply(m_memoryGradient, memoryBefore(), m_time.gate(gradients, forget));
        m_time.multiply(m_memoryGradient, m_gates[input], m_time.gate(gradients, Gates::candidate));
        m_time.multiply(gradient, activatedMemory, m_time.gate(gradients, output));
        m_time.multiply(m_memoryGradient, m_gates[forget], m_memoryGradient);
        for (Index gate = 0; gate < count; ++gate)
            m_gates.addGradient(gate, m_time.gate(gradients, gate));
        m_time.addMixing(gradients, sums);
        m_product.addStateGradient(sums, gradient);
    }

    void addWeightGradients(const View& states, const View& sums) override
    {
        m_product.addWeightGradients(states, sums);
    }

private:
    static constexpr Index input = 0;
    static constexpr Index forget = 1;
    static constexpr Index output = 3;
    static constexpr Index count = 4;

    View memoryBefore() const { return m_time.now(m_time.before(m_memory)); }
    View memoryAfter() const { return m_time.now(m_time.after(m_memory)); }

    const Timeline& m_time;
    StateProduct& m_product;
    Gates m_gates;
    View m_memory;
    View m_activatedMemory;
    View m_temporary;
    View m_memoryGradient;
};

/// The reset gate multiplies either the state before the candidate's product, or that product.
class GruCell : public ComposedCell
{
public:
    GruCell(const Timeline& timeline, const std::array<StateProduct*, 3>& products, bool resetsFirst)
        : m_time(timeline),
          m_products(products),
          m_resetsFirst(resetsFirst),
          m_gates(timeline, count),
          m_between(timeline.allocateSaved()),
          m_temporary(timeline.allocateStep())
    {
    }

    void addStep(const View& sums, const View& before, const View& after) override
    {
        m_time.addSplitting(sums, m_gates.sums());
        for (const Index gate : {update, reset}) {
            m_products[gate]->addForward(before, m_gates.sum(gate), Epilogue().accumulate());
            m_gates.addActivation(gate);
        }
        const View between = m_time.now(m_between);
        if (m_resetsFirst) {
            m_time.multiply(m_gates[reset], before, between);
            m_products[candidate]->addForward(between, m_temporary, {});
        } else {
            m_products[candidate]->addForward(before, between, {});
            m_time.multiply(m_gates[reset], between, m_temporary);
        }
        m_time.add(m_gates.sum(candidate), m_temporary, m_gates.sum(candidate));
        m_gates.addActivation(candidate);
        m_time.subtract(before, m_gates[candidate], after);
        m_time.multiply(after, m_gates[update], after);
        m_time.add(after, m_gates[candidate], after);
    }

    void beginBackward() override
    {
        for (View& gradients : m_productGradients)
            gradients = m_time.allocateSaved();
    }

    void addStepGradient(const View& before, const View& /*after*/, const View& gradient, const View& sums) override
    {
        const View gradients = m_time.allocateStep(count);
        const auto of = [&](Index gate) { return m_time.gate(gradients, gate); };
        m_time.subtract(before, m_gates[candidate], of(update));
        m_time.multiply(of(update), gradient, of(update));
        m_time.multiply(gradient, m_gates[update], m_temporary);
        m_time.subtract(gradient, m_temporary, of(candidate));
        m_time.program.addCopy(m_temporary, gradient);
        m_gates.addGradient(candidate, of(candidate));

        if (m_resetsFirst) {
            addProductGradient(candidate, of(candidate));
            m_time.multiply(m_temporary, before, of(reset));
            m_time.multiply(m_temporary, m_gates[reset], m_temporary);
        } else {
            m_time.multiply(of(candidate), m_time.now(m_between), of(reset));
            m_time.multiply(of(candidate), m_gates[reset], m_temporary);
            addProductGradient(candidate, m_temporary);
        }
        m_time.add(gradient, m_temporary, gradient);
        for (const Index gate : {update, reset}) {
            m_gates.addGradient(gate, of(gate));
            addProductGradient(gate, of(gate));
            m_time.add(gradient, m_temporary, gradient);
        }
        m_time.addMixing(gradients, sums);
    }

    void addWeightGradients(const View& states, const View& /*sums*/) override
    {
        for (Index gate = 0; gate < count; ++gate) {
            m_products[gate]->addWeightGradients(gate == candidate && m_resetsFirst ? m_between : states,
                                                 m_productGradients[gate]);
        }
    }

private:
    static constexpr Index update = 0;
    static constexpr Index reset = 1;
    static constexpr Index candidate = Gates::candidate;
    static constexpr Index count = 3;

    /// Saves the gradient of a gate's product, and leaves that of its factor in the temporary.
    void addProductGradient(Index gate, const View& gradient)
    {
        const View saved = m_time.now(m_productGradients[gate]);
        m_time.program.addCopy(gradient, saved);
        m_products[gate]->addStateGradient(saved, m_temporary);
    }

    const Timeline& m_time;
    std::array<StateProduct*, count> m_products;
    bool m_resetsFirst;
    Gates m_gates;
    View m_between; ///< what the first of the reset gate and the candidate's product gives to the second
    View m_temporary;
    std::array<View, count> m_productGradients;
};

} // namespace

std::unique_ptr<ComposedCell> makeSimpleCell(const Timeline& timeline, StateProduct& product)
{
    return std::make_unique<SimpleCell>(timeline, product);
}

std::unique_ptr<ComposedCell> makeLstmCell(const Timeline& timeline, StateProduct& product)
{
    return std::make_unique<LstmCell>(timeline, product);
}

std::unique_ptr<ComposedCell> makeGruCell(const Timeline& timeline, const std::array<StateProduct*, 3>& products,
                                          bool resetsFirst)
{
    return std::make_unique<GruCell>(timeline, products, resetsFirst);
}

} // namespace layerbench::onednn
