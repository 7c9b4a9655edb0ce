#include "core/graph/weight_scales.h"

#include "core/graph/op_geometry.h"

#include <cmath>
#include <map>

namespace layerbench {
namespace {

constexpr double offsetShare = 0.2;

double meanSquareOf(const TensorInfo& tensor)
{
    double sum = 0;
    for (const double element : tensor.fixed)
        sum += element * element;
    if (!tensor.fixed.empty())
        return sum / static_cast<double>(tensor.fixed.size());
    const Distribution& values = tensor.distribution;
    return (values.low * values.low + values.low * values.high + values.high * values.high) / 3;
}

/// The gains are those on a standard normal input.
double meanSquareAfter(UnaryFunction function, double input)
{
    using enum UnaryFunction;
    static const std::map<UnaryFunction, double> gains{{LeakyRelu, 0.52}, {Elu, 0.64},     {Gelu, 0.43},
                                                       {GeluTanh, 0.43},  {Silu, 0.36},    {HardSilu, 0.33},
                                                       {Mish, 0.45},      {Softplus, 0.92}};
    if (function == Sigmoid || function == HardSigmoid)
        return 0.29;
    if (function == Tanh || function == Erf)
        return input / (1 + 1.5 * input);
    return input * (gains.contains(function) ? gains.at(function) : 1);
}

/// Gives the mean square of a node's output.
class Scaler
{
public:
    explicit Scaler(Graph& graph) : m_graph(graph), m_squares(graph.tensors.size()), m_rectified(graph.tensors.size())
    {
        std::ranges::transform(graph.tensors, m_squares.begin(), meanSquareOf);
    }

    void visit(const Node& node)
    {
        m_node = &node;
        m_squares[node.output] = std::clamp(std::visit(*this, node.op), 1e-12, 1e12);
    }

    double operator()(const ops::Convolution& op) { return product(shareInside(op.window, shape(0), outputShape())); }
    double operator()(const ops::TransposedConvolution& /*op*/) { return product(1); }
    double operator()(const ops::Linear& /*op*/) { return product(1); }
    double operator()(const ops::QuantizedLinear& /*op*/) { return product(1); }
    double operator()(const ops::BatchNorm& op)
    {
        if (op.center)
            scaleOnce(op.scale ? 2 : 1, offsetShare);
        scaleOnce(m_node->inputs.size() - 2, offsetShare);
        constexpr double meanInverseVariance = 1.1;
        return input(0) * meanInverseVariance * (op.scale ? input(1) : 1);
    }
    double operator()(const ops::AxisNorm& op) const
    {
        return op.kind == ops::AxisNorm::Kind::UnitLength ? 1 / sizeAlong(op.axes) : 1.1;
    }
    double operator()(const ops::GroupNorm& /*op*/) const { return 1.1; }
    double operator()(const ops::Softmax& op) const { return 2 / std::pow(sizeAlong(op.axes), 2); }
    double operator()(const ops::Unary& op)
    {
        if (op.function != UnaryFunction::Relu && op.function != UnaryFunction::Relu6)
            return meanSquareAfter(op.function, input(0));
        // What a residual connection brings is positive already, and lifts most of the rest above zero.
        const double kept = m_rectified[m_node->inputs[0]];
        return m_rectified[m_node->output] = kept + (input(0) - kept) * (kept > 0 ? 0.8 : 0.5);
    }
    double operator()(const ops::Rectifier& op) const { return input(0) * (1 + op.slope * op.slope) / 2; }
    double operator()(const ops::ParametricRelu& /*op*/) const { return input(0) * (1 + input(1)) / 2; }
    double operator()(const ops::Elu& /*op*/) const { return meanSquareAfter(UnaryFunction::Elu, input(0)); }
    double operator()(const ops::Affine& op) const { return op.factor * op.factor * input(0) + op.offset * op.offset; }
    double operator()(const ops::Binary& op)
    {
        using enum BinaryFunction;
        if (op.function == Add)
            m_rectified[m_node->output] = m_rectified[m_node->inputs[0]] + m_rectified[m_node->inputs[1]];
        // A learned scale that stands in for a norm corrects no error of this estimate, so it errs on the safe side.
        constexpr double margin = 1.08;
        const TensorInfo& right = m_graph.tensors[m_node->inputs[1]];
        if (op.function == Multiply && right.role == TensorRole::Weight && right.fixed.empty())
            return input(0) * input(1) * margin;
        if (op.function == Multiply || op.function == Divide)
            return op.function == Multiply ? input(0) * input(1) : input(0) / input(1);
        return (input(0) + input(1)) / (op.function == Add || op.function == Subtract ? 1 : 2);
    }
    // Neighbours are much alike, so a window changes less than it would of independent numbers.
    double operator()(const ops::MaxPool& op) const { return input(0) * std::min(std::cbrt(tapCount(op.window)), 3.0); }
    double operator()(const ops::AveragePool& /*op*/) const { return input(0) * 0.7; }
    double operator()(const ops::Attention& /*op*/) const { return input(2) * 0.3; }
    double operator()(const ops::Noise& op) const
    {
        const double variance = op.deviation * op.deviation;
        if (op.kind != ops::Noise::Kind::Dropout)
            return input(0) + variance * (op.kind == ops::Noise::Kind::GaussianFactor ? input(0) : 1);
        return (1 - op.rate) * (op.factor * op.factor * input(0) + op.offset * op.offset) +
               op.rate * op.dropped * op.dropped;
    }
    /// Attention with dropout is composed, and ends in a product of its dropped weights with the values.
    double operator()(const ops::MatMul& /*op*/) const
    {
        const auto left = std::ranges::find(m_graph.nodes, m_node->inputs[0], &Node::output);
        return left != m_graph.nodes.end() && left->isRandom() ? input(1) * 0.3 : input(0);
    }
    double operator()(const ops::Recurrent& /*op*/) const { return 0.05; }
    double operator()(const ops::ConvolutionalLstm& /*op*/) const { return 0.05; }
    double operator()(const ops::Gather& /*op*/) const { return input(1); }
    double operator()(const ops::Concatenate& op) const
    {
        double sum = 0;
        for (std::size_t operand = 0; operand < m_node->inputs.size(); ++operand)
            sum += input(operand) * static_cast<double>(shape(operand)[op.axis]);
        return sum / static_cast<double>(outputShape()[op.axis]);
    }
    template <typename OtherOp>
    double operator()(const OtherOp& /*op*/) const
    {
        return m_node->inputs.empty() ? 1 : input(0);
    }

private:
    double input(std::size_t operand) const { return m_squares[m_node->inputs[operand]]; }
    const Shape& shape(std::size_t operand) const { return m_graph.tensors[m_node->inputs[operand]].shape; }
    const Shape& outputShape() const { return m_graph.tensors[m_node->output].shape; }
    double sizeAlong(ops::AxisRange axes) const { return static_cast<double>(splitAround(shape(0), axes).size); }

    /// A weight that layers share is scaled for the first. Gives the factor that it has.
    double scaleOnce(std::size_t operand, double factor)
    {
        TensorInfo& weight = m_graph.tensors[m_node->inputs[operand]];
        if (weight.role != TensorRole::Weight)
            return 1;
        const auto [known, isNew] = m_factors.try_emplace(m_node->inputs[operand], factor);
        if (isNew)
            weight.distribution = {weight.distribution.low * factor, weight.distribution.high * factor};
        return known->second;
    }

    /// A layer's own kernel keeps the mean square, but for the taps that fall on padding.
    double product(double shareInside)
    {
        if (m_node->inputs.size() > 2)
            scaleOnce(2, offsetShare);
        const double unscaled = std::max(input(0) * shareInside, 1e-12);
        return unscaled * std::pow(scaleOnce(1, 1 / std::sqrt(unscaled)), 2);
    }

    Graph& m_graph;
    const Node* m_node = nullptr;
    std::vector<double> m_squares;
    std::vector<double> m_rectified; ///< the part of each that comes straight from a ReLU
    std::map<TensorId, double> m_factors;
};

} // namespace

void scaleWeights(Graph& graph)
{
    Scaler scaler(graph);
    for (const Node& node : graph.nodes)
        scaler.visit(node);
}

bool hasUnboundedState(const ops::Recurrence& recurrence)
{
    const auto squashes = [](UnaryFunction function) {
        using enum UnaryFunction;
        return function == Sigmoid || function == HardSigmoid || function == Tanh || function == Erf;
    };
    return !squashes(recurrence.activation) || !squashes(recurrence.gateActivation);
}

Distribution recurrentKernelDistribution(const ops::Recurrent& op, Index fanIn)
{
    using enum ops::Recurrent::Cell;
    // Only gates and a squashing activation together damp a state that is multiplied at full strength.
    if (op.cell != Simple && !hasUnboundedState(op))
        return scaledByFanIn(fanIn);
    // An LSTM's memory adds up many steps. Once it is large, it holds its own forget gate open.
    return scaledByFanIn((op.cell == Lstm ? 64 : 4) * fanIn);
}

} // namespace layerbench
