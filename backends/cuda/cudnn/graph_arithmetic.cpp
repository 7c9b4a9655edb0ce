#include "backends/cuda/cudnn/graph_arithmetic.h"

#include <limits>

namespace layerbench::cuda {

GraphTensor GraphArithmetic::dense(const Shape& shape, cudnnDataType_t type)
{
    return transient({{}, shape}, type);
}

GraphTensor GraphArithmetic::product(const GraphTensor& left, const GraphTensor& right, const Result& result)
{
    GraphTensor written = result ? *result : dense({left.shape[0], left.shape[1], left.shape[2], right.shape[3]});
    addOp(make(CUDNN_BACKEND_OPERATION_MATMUL_DESCRIPTOR)
              .set(CUDNN_ATTR_OPERATION_MATMUL_DESC,
                   make(CUDNN_BACKEND_MATMUL_DESCRIPTOR)
                       .set(CUDNN_ATTR_MATMUL_COMP_TYPE, CUDNN_TYPE_DATA_TYPE, CUDNN_DATA_FLOAT)
                       .finalized())
              .set(CUDNN_ATTR_OPERATION_MATMUL_ADESC, left.descriptor)
              .set(CUDNN_ATTR_OPERATION_MATMUL_BDESC, right.descriptor)
              .set(CUDNN_ATTR_OPERATION_MATMUL_CDESC, written.descriptor));
    return written;
}

GraphTensor GraphArithmetic::apply(cudnnPointwiseMode_t function, std::initializer_list<GraphTensor> operands,
                                   const Result& result)
{
    return addFunction(functionOf(function, CUDNN_DATA_FLOAT), operands,
                       result ? *result : dense(operands.begin()->shape));
}

GraphTensor GraphArithmetic::reduce(cudnnReduceTensorOp_t reduction, const GraphTensor& x, const Result& result)
{
    GraphTensor written = result ? *result : dense({x.shape[0], x.shape[1], x.shape[2], 1});
    addOp(make(CUDNN_BACKEND_OPERATION_REDUCTION_DESCRIPTOR)
              .set(CUDNN_ATTR_OPERATION_REDUCTION_DESC,
                   make(CUDNN_BACKEND_REDUCTION_DESCRIPTOR)
                       .set(CUDNN_ATTR_REDUCTION_COMP_TYPE, CUDNN_TYPE_DATA_TYPE, CUDNN_DATA_FLOAT)
                       .set(CUDNN_ATTR_REDUCTION_OPERATOR, CUDNN_TYPE_REDUCTION_OPERATOR_TYPE, reduction)
                       .finalized())
              .set(CUDNN_ATTR_OPERATION_REDUCTION_XDESC, x.descriptor)
              .set(CUDNN_ATTR_OPERATION_REDUCTION_YDESC, written.descriptor));
    return written;
}

GraphTensor GraphArithmetic::dequantized([[maybe_unused]] const View& codes, [[maybe_unused]] const View& scales,
                                         [[maybe_unused]] cudnnDataType_t type)
{
#if CUDNN_VERSION >= 91400
    const auto blockAlong = [&](std::size_t axis) { return static_cast<int>(codes.shape[axis] / scales.shape[axis]); };
    GraphTensor written = transient(codes, type);
    addOp(make(CUDNN_BACKEND_OPERATION_BLOCK_SCALE_DEQUANTIZE_DESCRIPTOR)
              .set(CUDNN_ATTR_OPERATION_BLOCK_SCALE_DEQUANTIZE_XDESC, stored(codes, CUDNN_DATA_INT4).descriptor)
              .set(CUDNN_ATTR_OPERATION_BLOCK_SCALE_DEQUANTIZE_SCALE_DESC, stored(scales).descriptor)
              .set(CUDNN_ATTR_OPERATION_BLOCK_SCALE_DEQUANTIZE_YDESC, written.descriptor)
              .set(CUDNN_ATTR_OPERATION_BLOCK_SCALE_DEQUANTIZE_MATH_PREC, CUDNN_TYPE_DATA_TYPE, CUDNN_DATA_FLOAT)
              .setAll(CUDNN_ATTR_OPERATION_BLOCK_SCALE_DEQUANTIZE_BLOCK_SIZE, CUDNN_TYPE_INT32,
                      std::array{blockAlong(1), blockAlong(2)}));
    return written;
#else
    throw unsupported("This worker was built with a cuDNN that has no product with int4 weights.");
#endif
}

GraphTensor GraphArithmetic::reread(const GraphTensor& x, const View& layout, cudnnDataType_t type)
{
    GraphTensor written = transient(layout, type);
    addOp(make(CUDNN_BACKEND_OPERATION_RESHAPE_DESCRIPTOR)
              .set(CUDNN_ATTR_OPERATION_RESHAPE_XDESC, x.descriptor)
              .set(CUDNN_ATTR_OPERATION_RESHAPE_YDESC, written.descriptor));
    return written;
}

GraphTensor GraphArithmetic::withoutUpperTriangle(const GraphTensor& x)
{
    const auto positionsAlong = [&](Index axis) {
        return addFunction(functionOf(CUDNN_POINTWISE_GEN_INDEX, CUDNN_DATA_FLOAT)
                               .set(CUDNN_ATTR_POINTWISE_AXIS, CUDNN_TYPE_INT64, axis),
                           {x}, dense(x.shape, CUDNN_DATA_INT32));
    };
    const GraphTensor rows = positionsAlong(2);
    const GraphTensor columns = positionsAlong(3);
    const GraphTensor isKept = addFunction(functionOf(CUDNN_POINTWISE_CMP_GE, CUDNN_DATA_BOOLEAN), {rows, columns},
                                           dense(x.shape, CUDNN_DATA_BOOLEAN));
    return apply(CUDNN_POINTWISE_BINARY_SELECT, {x, constant(-std::numeric_limits<float>::infinity()), isKept});
}

GraphDescriptor GraphArithmetic::functionOf(cudnnPointwiseMode_t mode, cudnnDataType_t precision)
{
    return make(CUDNN_BACKEND_POINTWISE_DESCRIPTOR)
        .set(CUDNN_ATTR_POINTWISE_MODE, CUDNN_TYPE_POINTWISE_MODE, mode)
        .set(CUDNN_ATTR_POINTWISE_MATH_PREC, CUDNN_TYPE_DATA_TYPE, precision);
}

GraphTensor GraphArithmetic::addFunction(const GraphDescriptor& function, std::initializer_list<GraphTensor> operands,
                                         const GraphTensor& result)
{
    constexpr std::array names{CUDNN_ATTR_OPERATION_POINTWISE_XDESC, CUDNN_ATTR_OPERATION_POINTWISE_BDESC,
                               CUDNN_ATTR_OPERATION_POINTWISE_TDESC};
    const GraphDescriptor op = make(CUDNN_BACKEND_OPERATION_POINTWISE_DESCRIPTOR);
    op.set(CUDNN_ATTR_OPERATION_POINTWISE_PW_DESCRIPTOR, function.finalized());
    for (std::size_t i = 0; i < operands.size(); ++i)
        op.set(names.at(i), std::span(operands)[i].descriptor);
    addOp(op.set(CUDNN_ATTR_OPERATION_POINTWISE_YDESC, result.descriptor));
    return result;
}

} // namespace layerbench::cuda
