#include "backends/eigen/arrays/buffers.h"
#include "backends/eigen/steps/kernels.h"
#include "backends/eigen/steps/product.h"

namespace layerbench::eigen {
namespace {

/// A batch that shares one right-hand matrix is a single product with more rows.
MatMulSizes foldedSizes(const ops::MatMul& op, const Shape& left, const Shape& right)
{
    MatMulSizes sizes = matMulSizes(left, right, op);
    if (op.transposesLeft || elementCount(right) != sizes.product.depth * sizes.product.columns)
        return sizes;
    sizes.product.rows *= elementCount(sizes.batch);
    return {sizes.product};
}

/// The numbers of the three matrices of one product.
struct Product
{
    Index left = 0;
    Index right = 0;
    Index output = 0;
};

std::vector<Product> productsOf(const MatMulSizes& sizes)
{
    std::vector<Product> products(elementCount(sizes.batch));
    for (Index i = 0; i < std::ssize(products); ++i) {
        products[i] = {stridedOffset(i, sizes.batch, sizes.leftStrides),
                       stridedOffset(i, sizes.batch, sizes.rightStrides), i};
    }
    return products;
}

/// The products, grouped by the matrix that they write, so that one thread sums a broadcast matrix's gradient.
class Schedule
{
public:
    Schedule(const MatMulSizes& sizes, Index Product::* target)
        : m_products(productsOf(sizes)),
          m_groupSize(std::ranges::count(m_products, 0, target)),
          m_groups(Partition::ofDivisible(std::ssize(m_products) / m_groupSize, m_groupSize * costOf(sizes.product)))
    {
        std::ranges::stable_sort(m_products, {}, target);
    }

    bool usesThreads() const { return m_groups.shares() > 1; }

    /// Calls `work(product, update)`.
    template <typename Work>
    void run(const Work& work) const
    {
        m_groups.forEach([&](Index group, Index) {
            for (Index i = 0; i < m_groupSize; ++i)
                work(m_products[group * m_groupSize + i], i == 0 ? Update::Overwrite : Update::Add);
        });
    }

private:
    std::vector<Product> m_products;
    Index m_groupSize;
    Partition m_groups;
};

class MatMulKernel : public Kernel
{
public:
    MatMulKernel(const ops::MatMul& op, const MatMulSizes& sizes, const KernelTensors& tensors)
        : m_op(op),
          m_sizes(sizes.product),
          m_left(inputOf(tensors, 0)),
          m_right(inputOf(tensors, 1)),
          m_output(outputOf(tensors)),
          m_byOutput(sizes, &Product::output),
          m_byLeft(sizes, &Product::left),
          m_byRight(sizes, &Product::right)
    {
    }

    void forward() override
    {
        m_byOutput.run([&](Product at, Update update) {
            multiply(output(m_output.values, at), left(m_left.values, at), right(m_right.values, at), update);
        });
    }

    void backward() override
    {
        if (m_left.gradient) {
            m_byLeft.run([&](Product at, Update update) {
                multiply(left(m_left.gradient, at), output(m_output.gradient, at),
                         right(m_right.values, at).transposed(), update);
            });
        }
        if (m_right.gradient) {
            m_byRight.run([&](Product at, Update update) {
                multiply(right(m_right.gradient, at), left(m_left.values, at).transposed(),
                         output(m_output.gradient, at), update);
            });
        }
    }

    KernelName implementation() const override
    {
        return {m_byOutput.usesThreads() ? productKernelName(m_sizes) + " (batch over threads)" : productName(m_sizes)};
    }

private:
    static Matrix matrixAt(float* batch, Index number, Index rows, Index columns, bool isTransposed = false)
    {
        return {batch + number * rows * columns, rows, columns, isTransposed ? rows : columns, isTransposed};
    }

    Matrix left(float* batch, Product at) const
    {
        return matrixAt(batch, at.left, m_sizes.rows, m_sizes.depth, m_op.transposesLeft);
    }

    Matrix right(float* batch, Product at) const
    {
        return matrixAt(batch, at.right, m_sizes.depth, m_sizes.columns, m_op.transposesRight);
    }

    Matrix output(float* batch, Product at) const { return matrixAt(batch, at.output, m_sizes.rows, m_sizes.columns); }

    ops::MatMul m_op;
    ProductSizes m_sizes;
    Operand m_left;
    Operand m_right;
    Operand m_output;
    Schedule m_byOutput;
    Schedule m_byLeft;
    Schedule m_byRight;
};

} // namespace

std::unique_ptr<Kernel> makeKernel(const ops::MatMul& op, const KernelTensors& tensors)
{
    return std::make_unique<MatMulKernel>(op, foldedSizes(op, tensors.inputs[0]->shape(), tensors.inputs[1]->shape()),
                                          tensors);
}

} // namespace layerbench::eigen
