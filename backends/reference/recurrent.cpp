#include "backends/reference/matrix.h"
#include "backends/reference/sequence.h"

namespace layerbench::reference {
namespace {

/// The products of a recurrent op with its kernels.
class DenseProducts
{
public:
    DenseProducts(const ops::Recurrent& op, const OpData& data)
        : m_op(op),
          m_data(data),
          m_sizes(recurrentSizes(data.shapes[0], data.shapes[2])),
          m_width(data.shapes[2][1]),
          m_inputTerms(m_sizes.batch * m_sizes.steps * m_width)
    {
        addProduct({m_inputTerms.data(), input().rows, m_width}, input(), kernel(1));
        if (hasBias())
            addToEachRow(m_inputTerms, data.inputs[3].first(m_width));
    }

    Sequence sequence() const
    {
        const auto addTerms = [this](Numbers& terms, const Numbers& state) {
            addProduct({terms.data(), m_sizes.batch, m_width}, byExample(state), kernel(2));
            if (hasStateBias())
                addToEachRow(terms, m_data.inputs[3].last(m_width));
        };
        const auto addGradient = [this](Numbers& stateGradient, const Numbers& state, const Numbers& termsGradient) {
            addProductGradients(byExample(termsGradient), byExample(state), kernel(2), stateGradient.data(),
                                m_data.inputGradients[2].data());
            if (hasStateBias())
                addSumOfRows(m_data.inputGradients[3].last(m_width), termsGradient);
        };
        return {{m_op, m_sizes.batch, m_sizes.steps, 1, m_sizes.units, m_inputTerms, addTerms, addGradient}, m_data};
    }

    void backward() const
    {
        Numbers gradient(m_inputTerms.size());
        sequence().addGradients(gradient);
        addProductGradients({gradient.data(), input().rows, m_width}, input(), kernel(1),
                            m_data.inputGradients[0].data(), m_data.inputGradients[1].data());
        if (hasBias())
            addSumOfRows(m_data.inputGradients[3].first(m_width), gradient);
    }

private:
    bool hasBias() const { return m_data.inputs.size() > 3; }
    bool hasStateBias() const { return hasBias() && m_op.cell == ops::Recurrent::Cell::Gru; }
    ConstMatrix input() const { return {m_data.inputs[0].data(), m_sizes.batch * m_sizes.steps, m_sizes.features}; }
    ConstMatrix kernel(std::size_t slot) const { return {m_data.inputs[slot].data(), m_data.shapes[slot][0], m_width}; }
    ConstMatrix byExample(const Numbers& elements) const
    {
        return {elements.data(), m_sizes.batch, std::ssize(elements) / m_sizes.batch};
    }

    ops::Recurrent m_op;
    const OpData& m_data;
    RecurrentSizes m_sizes;
    Index m_width;
    Numbers m_inputTerms;
};

Sequence convolvingSequence(const ops::ConvolutionalLstm& op, const OpData& data)
{
    Shape terms = data.shapes[0];
    terms.erase(terms.begin() + 1);
    Shape state = terms;
    state.back() /= 4;
    const ops::Convolution convolution{op.window, terms.back()};
    const OpData product{.shapes = {state, data.shapes[1]},
                         .outputShape = terms,
                         .inputs = {{}, data.inputs[1]},
                         .inputGradients = {{}, data.inputGradients[1]}};

    const auto addTerms = [=](Numbers& stateTerms, const Numbers& hidden) {
        OpData step = product;
        step.inputs[0] = hidden;
        step.output = stateTerms;
        forward(convolution, step);
    };
    const auto addGradient = [=](Numbers& stateGradient, const Numbers& hidden, const Numbers& termsGradient) {
        OpData step = product;
        step.inputs[0] = hidden;
        step.inputGradients[0] = stateGradient;
        step.outputGradient = termsGradient;
        backward(convolution, step);
    };
    const Index pixels = elementCount(state) / state[0] / state.back();
    return {
        {ops::Recurrent{op}, state[0], data.shapes[0][1], pixels, state.back(), data.inputs[0], addTerms, addGradient},
        data};
}

} // namespace

void forward(const ops::Recurrent& op, const OpData& data)
{
    DenseProducts(op, data).sequence().writeOutput();
}

void backward(const ops::Recurrent& op, const OpData& data)
{
    DenseProducts(op, data).backward();
}

void forward(const ops::ConvolutionalLstm& op, const OpData& data)
{
    convolvingSequence(op, data).writeOutput();
}

void backward(const ops::ConvolutionalLstm& op, const OpData& data)
{
    convolvingSequence(op, data).addGradients(data.inputGradients[0]);
}

} // namespace layerbench::reference
