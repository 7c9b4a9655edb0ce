/// The steps that several ops are built from. Each does nothing where its result is absent.
#pragma once

#include "backends/cuda/program/product_call.h"
#include "backends/cuda/program/program.h"

namespace layerbench::cuda {

/// A function of elements, as one launch computes it. All its views broadcast to the result.
struct Formula
{
    View source;
    std::vector<std::pair<Link, View>> links;

    Formula& apply(const Link& link, const View& operand = {});
    /// These two leave the formula as it is for an absent operand, and for the identity.
    Formula& combine(BinaryFunction function, const View& operand);
    Formula& affine(float factor, float offset = 0);
};

/// The result may be one of the formula's views, if that does not broadcast.
void addMap(Program& program, const Formula& formula, const View& result);
/// By the operand of the link `wanted`, or by the source for -1. It is summed where that was broadcast.
void addMapGradient(Program& program, const Formula& formula, int wanted, const View& upstream, const View& gradient);

/// Between any strides and data types.
void addCopy(Program& program, const View& source, const View& destination);
/// By CUDA's own copy, between dense views of one type. Any but a copy within the device is with pinned memory.
void addTransfer(Program& program, const View& source, const View& destination,
                 cudaMemcpyKind kind = cudaMemcpyDefault);
/// The view itself if it is dense, and else a copy.
View addDenseCopy(Program& program, const View& view);
/// Moves the source by `shifts` into a dense result, which is zero where the source does not reach.
void addPadding(Program& program, const View& source, const Shape& shifts, const View& result);
/// In single precision, as cuDNN takes the weights of normalizations. An absent view gives `size` times `absent`.
View addSingles(Program& program, const View& weights, bool isConstant, Index size, float absent);

/// Splits the rows into so many parts that a large GPU has threads enough. Packs must fit the arrays.
Columns columnsOf(const Lines& whole, std::initializer_list<Array> arrays);
/// The result is dense, [outer, inner].
void addReduction(Program& program, const Lines& whole, const Terms& terms, const View& result);
/// Sums a dense view along the axes where `sums` broadcasts to it, and scales them.
void addSum(Program& program, const View& terms, const View& sums, float factor = 1);

void addProduct(Program& program, const Product& product, const BufferAddresses& buffers);
/// For two matrices whose rows or columns are contiguous, and a result whose rows are.
void addProduct(Program& program, const View& left, const View& right, const View& result);

/// The tensors of a product op and their gradients, in that order.
struct Factors
{
    std::array<View, 3> inputs;
    View output;
    std::array<View, 3> inputGradients;
    View outputGradient;
};
/// Adds one of the plan's two lists of products.
void addProducts(Program& program, const ProductPlan& plan, const std::vector<Product>& products,
                 const Factors& factors);

} // namespace layerbench::cuda
