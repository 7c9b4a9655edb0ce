#include "backends/reference/long_sums.h"

#include "backends/reference/matrix.h"

#include <algorithm>
#include <cmath>

namespace layerbench::reference {
namespace {

LongSum sumOf(Index terms, double termSize, bool mayBeInHalfType = true)
{
    return {static_cast<double>(terms), std::sqrt(terms) * termSize, mayBeInHalfType};
}

struct OutputSums
{
    const OpData& data;

    double input(std::size_t operand) const { return rootMeanSquare(data.inputs[operand]); }

    std::optional<LongSum> operator()(const ops::Reduce& op) const
    {
        const Index terms = splitAround(data.shapes[0], op.axes).size;
        if (op.reduction == Reduction::Mean)
            return sumOf(terms, input(0) / static_cast<double>(terms), false);
        return op.reduction == Reduction::Sum ? std::optional(sumOf(terms, input(0))) : std::nullopt;
    }
    std::optional<LongSum> operator()(const ops::AveragePool& op) const
    {
        Index terms = 1;
        for (std::size_t axis = 0; axis < op.window.size(); ++axis)
            terms *= std::min(op.window[axis].size, data.shapes[0][axis + 1]);
        return sumOf(terms, input(0) / static_cast<double>(terms));
    }
    std::optional<LongSum> operator()(const ops::Linear& op) const
    {
        return sumOf(linearSizes(op, data.shapes[0], data.shapes[1]).depth, input(0) * input(1), false);
    }
    std::optional<LongSum> operator()(const ops::QuantizedLinear& /*op*/) const { return (*this)(ops::Linear{}); }
    std::optional<LongSum> operator()(const ops::MatMul& op) const
    {
        return sumOf(matMulSizes(data.shapes[0], data.shapes[1], op).product.depth, input(0) * input(1), false);
    }
    template <typename OtherOp>
    std::optional<LongSum> operator()(const OtherOp& /*op*/) const
    {
        return std::nullopt;
    }
};

struct GradientSums
{
    const OpData& data;
    std::size_t operand = 0;

    /// Of an operand that is broadcast to the output.
    std::optional<LongSum> broadcast(double slope = 1) const
    {
        const Index terms = std::ssize(data.output) / std::ssize(data.inputs[operand]);
        return terms > 1 ? std::optional(sumOf(terms, slope * rootMeanSquare(data.outputGradient))) : std::nullopt;
    }

    /// A kernel's gradient is summed in blocks of pixels, so only the blocks' sums meet a large total.
    std::optional<LongSum> convolution(const Shape& placements, double pixelsPerBlock) const
    {
        if (operand != 1)
            return operand == 2 ? broadcast() : std::nullopt;
        const Index pixels = elementCount(placements) / placements.back();
        return LongSum{static_cast<double>(pixels) / pixelsPerBlock};
    }

    /// Each step adds its sum over the batch.
    std::optional<LongSum> recurrence() const
    {
        const Index terms = data.shapes[0][0] + data.shapes[0][1];
        return operand > 0 ? std::optional(LongSum{static_cast<double>(terms)}) : std::nullopt;
    }

    std::optional<LongSum> operator()(const ops::Convolution& op) const
    {
        return convolution(data.outputShape, op.groups > 1 ? 32 : 256);
    }
    std::optional<LongSum> operator()(const ops::TransposedConvolution& /*op*/) const
    {
        return convolution(data.shapes[0], 64);
    }
    std::optional<LongSum> operator()(const ops::Linear& /*op*/) const
    {
        return operand == 2 ? broadcast() : std::nullopt;
    }
    std::optional<LongSum> operator()(const ops::Binary& op) const
    {
        return broadcast(op.function == BinaryFunction::Multiply ? rootMeanSquare(data.inputs[1 - operand]) : 1);
    }
    std::optional<LongSum> operator()(const ops::ParametricRelu& /*op*/) const
    {
        return broadcast(rootMeanSquare(data.inputs[0]) / std::sqrt(2.0));
    }
    std::optional<LongSum> operator()(const ops::Upsample& /*op*/) const { return broadcast(); }
    std::optional<LongSum> operator()(const ops::Recurrent& /*op*/) const { return recurrence(); }
    std::optional<LongSum> operator()(const ops::ConvolutionalLstm& /*op*/) const { return recurrence(); }
    /// The row of the most frequent id.
    std::optional<LongSum> operator()(const ops::Gather& /*op*/) const
    {
        if (operand == 0)
            return std::nullopt;
        Numbers counts(data.shapes[1][0]);
        for (const double id : data.inputs[0])
            ++counts[static_cast<std::size_t>(id)];
        return LongSum{std::ranges::max(counts)};
    }
    template <typename OtherOp>
    std::optional<LongSum> operator()(const OtherOp& /*op*/) const
    {
        return std::nullopt;
    }
};

} // namespace

std::optional<LongSum> longSumOfOutput(const Op& op, const OpData& data)
{
    return std::visit(OutputSums{data}, op);
}

std::optional<LongSum> longSumOfGradient(const Op& op, const OpData& data, std::size_t operand)
{
    return std::visit(GradientSums{data, operand}, op);
}

} // namespace layerbench::reference
