#include "backends/reference/kernels.h"
#include "backends/reference/matrix.h"
#include "core/graph/seeded_data.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace layerbench::reference {
namespace {

/// Where the factors and the result of one product begin.
struct Offsets
{
    Index left = 0;
    Index right = 0;
    Index output = 0;
};

/// A factor of the product, whichever way it is stored.
template <typename Number>
MatrixView<Number> factorAt(Number* first, Index rows, Index columns, bool isTransposed)
{
    return isTransposed ? MatrixView<Number>{first, columns, rows}.transposed()
                        : MatrixView<Number>{first, rows, columns};
}

void multiply(const OpData& data, ProductSizes sizes, Offsets at, const ops::MatMul& op)
{
    addProduct({&data.output[at.output], sizes.rows, sizes.columns},
               factorAt(&data.inputs[0][at.left], sizes.rows, sizes.depth, op.transposesLeft),
               factorAt(&data.inputs[1][at.right], sizes.depth, sizes.columns, op.transposesRight));
}

void differentiate(const OpData& data, ProductSizes sizes, Offsets at, const ops::MatMul& op)
{
    const auto addTo = [](Matrix sum, ConstMatrix left, ConstMatrix right) {
        if (sum.columnStride == 1)
            addProduct(sum, left, right);
        else
            addProduct(sum.transposed(), right.transposed(), left.transposed());
    };
    const ConstMatrix gradient{&data.outputGradient[at.output], sizes.rows, sizes.columns};
    addTo(factorAt(&data.inputGradients[0][at.left], sizes.rows, sizes.depth, op.transposesLeft), gradient,
          factorAt(&data.inputs[1][at.right], sizes.depth, sizes.columns, op.transposesRight).transposed());
    addTo(factorAt(&data.inputGradients[1][at.right], sizes.depth, sizes.columns, op.transposesRight),
          factorAt(&data.inputs[0][at.left], sizes.rows, sizes.depth, op.transposesLeft).transposed(), gradient);
}

void forEachProduct(const ops::MatMul& op, const OpData& data, decltype(multiply) work)
{
    const MatMulSizes sizes = matMulSizes(data.shapes[0], data.shapes[1], op);
    const auto [rows, depth, columns] = sizes.product;
    for (Index i = 0; i < elementCount(sizes.batch); ++i) {
        work(data, sizes.product,
             {stridedOffset(i, sizes.batch, sizes.leftStrides) * rows * depth,
              stridedOffset(i, sizes.batch, sizes.rightStrides) * depth * columns, i * rows * columns},
             op);
    }
}

/// Rounding to a step is off by step / sqrt(12), and the errors of a sum's terms add up as a random walk does. For int8
/// weights, libraries take one step for all activations. For int4 they take one for each group, or use bf16, which is
/// finer.
void addActivationErrors(const Quantization& quantization, const OpData& data)
{
    const auto [rows, depth, columns] = linearSizes({}, data.shapes[0], data.shapes[1]);
    const std::span<const double> activations = data.inputs[0];
    const Index run = quantization.bits == 8 ? rows * depth : quantization.groupSize;
    Numbers steps;
    for (Index first = 0; first < rows * depth; first += run) {
        const auto [lowest, highest] = std::ranges::minmax(activations.subspan(first, run));
        steps.push_back(std::max(-lowest, highest) / 127);
    }
    const double error =
        rootMeanSquare(steps) / std::sqrt(12) * std::sqrt(static_cast<double>(depth)) * rootMeanSquare(data.inputs[1]);
    const auto seed = std::bit_cast<std::uint64_t>(data.inputs[1][0]); // so that each product has signs of its own
    for (Index i = 0; i < rows * columns; ++i)
        data.output[i] += randomBits(seed, i) % 2 == 0 ? error : -error;
}

} // namespace

void forward(const ops::QuantizedLinear& op, const OpData& data)
{
    forward(ops::Linear{}, data);
    if (data.roundsActivations)
        addActivationErrors(op.quantization, data);
}

void forward(const ops::Linear& op, const OpData& data)
{
    multiply(data, linearSizes(op, data.shapes[0], data.shapes[1]), {}, {});
    if (data.inputs.size() > 2)
        addToEachRow(data.output, data.inputs[2]);
}

void backward(const ops::Linear& op, const OpData& data)
{
    differentiate(data, linearSizes(op, data.shapes[0], data.shapes[1]), {}, {});
    if (data.inputs.size() > 2)
        addSumOfRows(data.inputGradients[2], data.outputGradient);
}

void forward(const ops::MatMul& op, const OpData& data)
{
    forEachProduct(op, data, multiply);
}

void backward(const ops::MatMul& op, const OpData& data)
{
    forEachProduct(op, data, differentiate);
}

} // namespace layerbench::reference
