#include "backends/reference/kernels.h"
#include "backends/reference/matrix.h"

namespace layerbench::reference {
namespace {

/// Where the factors and the result of one product begin.
struct Offsets
{
    Index left = 0;
    Index right = 0;
    Index output = 0;
};

void multiply(const OpData& data, ProductSizes sizes, Offsets at)
{
    addProduct({&data.output[at.output], sizes.rows, sizes.columns},
               {&data.inputs[0][at.left], sizes.rows, sizes.depth},
               {&data.inputs[1][at.right], sizes.depth, sizes.columns});
}

void differentiate(const OpData& data, ProductSizes sizes, Offsets at)
{
    addProductGradients({&data.outputGradient[at.output], sizes.rows, sizes.columns},
                        {&data.inputs[0][at.left], sizes.rows, sizes.depth},
                        {&data.inputs[1][at.right], sizes.depth, sizes.columns}, &data.inputGradients[0][at.left],
                        &data.inputGradients[1][at.right]);
}

void forEachProduct(const OpData& data, void (*work)(const OpData&, ProductSizes, Offsets))
{
    const MatMulSizes sizes = matMulSizes(data.shapes[0], data.shapes[1]);
    const auto [rows, depth, columns] = sizes.product;
    for (Index i = 0; i < elementCount(sizes.batch); ++i) {
        work(data, sizes.product,
             {stridedOffset(i, sizes.batch, sizes.leftStrides) * rows * depth,
              stridedOffset(i, sizes.batch, sizes.rightStrides) * depth * columns, i * rows * columns});
    }
}

} // namespace

void forward(const ops::Linear& op, const OpData& data)
{
    multiply(data, linearSizes(op, data.shapes[0], data.shapes[1]), {});
    if (data.inputs.size() > 2)
        addToEachRow(data.output, data.inputs[2]);
}

void backward(const ops::Linear& op, const OpData& data)
{
    differentiate(data, linearSizes(op, data.shapes[0], data.shapes[1]), {});
    if (data.inputs.size() > 2)
        addSumOfRows(data.inputGradients[2], data.outputGradient);
}

void forward(const ops::MatMul& /*op*/, const OpData& data)
{
    forEachProduct(data, multiply);
}

void backward(const ops::MatMul& /*op*/, const OpData& data)
{
    forEachProduct(data, differentiate);
}

} // namespace layerbench::reference
