/// Products, element-wise functions and reductions in a graph of cuDNN's, on tensors of four axes. A product
/// with dequantised codes must have three.
#pragma once

#include "backends/cuda/cudnn/graph_call.h"

namespace layerbench::cuda {

/// The ops compute in single precision. Each writes `result` and gives it back, or else gives a new transient tensor.
class GraphArithmetic : public GraphCall
{
public:
    using GraphCall::GraphCall;
    using Result = std::optional<GraphTensor>;

    /// Dense and row-major.
    GraphTensor dense(const Shape& shape, cudnnDataType_t type = CUDNN_DATA_FLOAT);

    /// Along the last two axes. Neighbours on the left's second axis may share a matrix on the right's.
    GraphTensor product(const GraphTensor& left, const GraphTensor& right, const Result& result = {});
    /// Of up to three operands, of which the first has the result's shape.
    GraphTensor apply(cudnnPointwiseMode_t function, std::initializer_list<GraphTensor> operands,
                      const Result& result = {});
    /// Along the last axis, or else to the result's shape.
    GraphTensor reduce(cudnnReduceTensorOp_t reduction, const GraphTensor& x, const Result& result = {});
    /// Codes of 4 bits, the first in the low half of a byte, times the scale that each shares with its neighbours.
    GraphTensor dequantized(const View& codes, const View& scales, cudnnDataType_t type);
    /// The memory of x as `layout` goes through it.
    GraphTensor reread(const GraphTensor& x, const View& layout, cudnnDataType_t type);
    /// Minus infinity wherever the column is beyond the row.
    GraphTensor withoutUpperTriangle(const GraphTensor& x);

private:
    GraphDescriptor functionOf(cudnnPointwiseMode_t mode, cudnnDataType_t precision);
    GraphTensor addFunction(const GraphDescriptor& function, std::initializer_list<GraphTensor> operands,
                            const GraphTensor& result);
};

} // namespace layerbench::cuda
