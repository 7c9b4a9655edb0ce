/// cublasLtMatmul as BLAS defines it.
#include "tests/backends/simulated_gpu/device.h"

#include <cublasLt.h>

#include <cmath>
#include <numbers>
#include <numeric>

namespace layerbench::simulated {
namespace {

/// The second is refused at its launch. The third is the fastest, or on a sluggish GPU the last.
constexpr int suggestionCount = 4;

template <typename Value, typename Get, typename Descriptor, typename Name>
Value attributeOf(Get get, Descriptor descriptor, Name name)
{
    Value value{};
    std::size_t written = 0;
    require(get(descriptor, name, static_cast<void*>(&value), sizeof(Value), &written) == CUBLAS_STATUS_SUCCESS,
            "cuBLASLt does not give an attribute.");
    return value;
}

template <typename Value>
Value optionOf(cublasLtMatmulDesc_t operation, cublasLtMatmulDescAttributes_t name)
{
    return attributeOf<Value>(cublasLtMatmulDescGetAttribute, operation, name);
}

/// [batch, rows, columns], after any transposing.
Elements matricesOf(cublasLtMatrixLayout_t layout, bool isTransposed = false)
{
    const auto wide = [&](cublasLtMatrixLayoutAttribute_t name) {
        return attributeOf<std::int64_t>(cublasLtMatrixLayoutGetAttribute, layout, name);
    };
    const auto narrow = [&](cublasLtMatrixLayoutAttribute_t name) {
        return attributeOf<std::int32_t>(cublasLtMatrixLayoutGetAttribute, layout, name);
    };
    const int type = narrow(CUBLASLT_MATRIX_LAYOUT_TYPE);
    Elements matrices{type == CUDA_R_32F    ? DataType::F32
                      : type == CUDA_R_16F  ? DataType::F16
                      : type == CUDA_R_16BF ? DataType::Bf16
                                            : DataType::I32,
                      {narrow(CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT), wide(CUBLASLT_MATRIX_LAYOUT_ROWS),
                       wide(CUBLASLT_MATRIX_LAYOUT_COLS)},
                      {wide(CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET), 1, wide(CUBLASLT_MATRIX_LAYOUT_LD)}};
    require(matrices.strides[2] >= matrices.shape[1], "A leading dimension is shorter than a column.");
    if (isTransposed) {
        std::swap(matrices.shape[1], matrices.shape[2]);
        std::swap(matrices.strides[1], matrices.strides[2]);
    }
    return matrices;
}

/// Of 8-bit factors and 32-bit sums, in the one form that the documentation promises for plain layouts.
cublasStatus_t multiplyIntegers(const Elements& left, const void* a, const Elements& right, const void* b,
                                const Elements& result, void* d, cudaStream_t stream, Ticks time)
{
    const Index rows = result.shape[1];
    const Index depth = left.shape[2];
    const Index columns = result.shape[2];
    if (left.strides[2] != 1 || right.strides[1] != 1 || left.strides[1] % 4 != 0 || right.strides[2] % 4 != 0 ||
        rows % 4 != 0 || depth % 4 != 0 || result.shape[0] != 1)
        return CUBLAS_STATUS_NOT_SUPPORTED;
    const auto work = [=] {
        requireAllocated(a, rows * left.strides[1]);
        requireAllocated(b, columns * right.strides[2]);
        requireAllocated(d, columns * result.strides[2] * sizeof(std::int32_t));
        for (Index row = 0; row < rows; ++row) {
            const auto* x = static_cast<const std::int8_t*>(a) + row * left.strides[1];
            for (Index column = 0; column < columns; ++column) {
                static_cast<std::int32_t*>(d)[column * result.strides[2] + row] =
                    std::inner_product(x, x + depth, static_cast<const std::int8_t*>(b) + column * right.strides[2], 0);
            }
        }
    };
    return enqueue(stream, static_cast<double>(rows * depth * columns), work, time) == cudaSuccess
               ? CUBLAS_STATUS_SUCCESS
               : CUBLAS_STATUS_EXECUTION_FAILED;
}

double afterEpilogue(std::uint32_t epilogue, double x)
{
    if (epilogue & CUBLASLT_EPILOGUE_GELU)
        return x * (1 + std::tanh(std::numbers::sqrt2 * std::numbers::inv_sqrtpi * (x + 0.044715 * x * x * x))) / 2;
    return epilogue & CUBLASLT_EPILOGUE_RELU ? std::max(x, 0.0) : x;
}

} // namespace
} // namespace layerbench::simulated

using namespace layerbench;
using namespace layerbench::simulated;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cublasStatus_t cublasLtCreate(cublasLtHandle_t* handle)
{
    *handle = reinterpret_cast<cublasLtHandle_t>(&counts());
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtDestroy(cublasLtHandle_t /*handle*/)
{
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t /*handle*/, cublasLtMatmulDesc_t operation,
                                              cublasLtMatrixLayout_t /*a*/, cublasLtMatrixLayout_t /*b*/,
                                              cublasLtMatrixLayout_t /*c*/, cublasLtMatrixLayout_t /*d*/,
                                              cublasLtMatmulPreference_t /*preference*/, int wanted,
                                              cublasLtMatmulHeuristicResult_t* results, int* found)
{
    *found = behaves("fussy") &&
                     optionOf<std::uint32_t>(operation, CUBLASLT_MATMUL_DESC_EPILOGUE) != CUBLASLT_EPILOGUE_DEFAULT
                 ? 0
                 : std::min(wanted, suggestionCount);
    for (int number = 0; number < *found; ++number)
        results[number] = {.algo = {{static_cast<std::uint64_t>(number)}}};
    return *found ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_SUPPORTED;
}

cublasStatus_t cublasLtMatmulAlgoConfigGetAttribute(const cublasLtMatmulAlgo_t* /*algorithm*/,
                                                    cublasLtMatmulAlgoConfigAttributes_t /*name*/, void* value,
                                                    std::size_t /*size*/, std::size_t* /*written*/)
{
    *static_cast<std::int32_t*>(value) = 0;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatmul(cublasLtHandle_t /*handle*/, cublasLtMatmulDesc_t operation, const void* alpha,
                              const void* a, cublasLtMatrixLayout_t aLayout, const void* b,
                              cublasLtMatrixLayout_t bLayout, const void* beta, const void* c,
                              cublasLtMatrixLayout_t /*cLayout*/, void* d, cublasLtMatrixLayout_t dLayout,
                              const cublasLtMatmulAlgo_t* algorithm, void* workspace, std::size_t workspaceBytes,
                              cudaStream_t stream)
{
    const Elements left =
        matricesOf(aLayout, optionOf<std::int32_t>(operation, CUBLASLT_MATMUL_DESC_TRANSA) == CUBLAS_OP_T);
    const Elements right =
        matricesOf(bLayout, optionOf<std::int32_t>(operation, CUBLASLT_MATMUL_DESC_TRANSB) == CUBLAS_OP_T);
    const Elements result = matricesOf(dLayout);
    const Index rows = result.shape[1];
    const Index depth = left.shape[2];
    const Index columns = result.shape[2];
    if (left.shape != Shape{result.shape[0], rows, depth} || right.shape != Shape{result.shape[0], depth, columns} ||
        left.type != result.type || right.type != result.type || c != d)
        return CUBLAS_STATUS_INVALID_VALUE;
    const std::uint64_t suggestion = algorithm->data[0];
    if (suggestion == 1)
        return CUBLAS_STATUS_NOT_SUPPORTED;
    const Ticks time(suggestion == (behaves("sluggish") ? 3 : 2) ? 2 : 3);
    if (result.type == DataType::I32) {
        const bool isPlain =
            *static_cast<const std::int32_t*>(alpha) == 1 && *static_cast<const std::int32_t*>(beta) == 0;
        return isPlain ? multiplyIntegers(left, a, right, b, result, d, stream, time) : CUBLAS_STATUS_INVALID_VALUE;
    }
    const auto epilogue = optionOf<std::uint32_t>(operation, CUBLASLT_MATMUL_DESC_EPILOGUE);
    const auto* bias = optionOf<const void*>(operation, CUBLASLT_MATMUL_DESC_BIAS_POINTER);
    const auto work = [=, factor = *static_cast<const float*>(alpha), kept = *static_cast<const float*>(beta)] {
        requireAllocated(workspace, workspaceBytes);
        const Numbers x = left.read(a);
        const Numbers y = right.read(b);
        const Numbers offsets =
            epilogue & CUBLASLT_EPILOGUE_BIAS ? denseElements(result.type, {rows}).read(bias) : Numbers(rows);
        Numbers sums(elementCount(result.shape));
        for (Index at = 0; at < std::ssize(sums); ++at) {
            const Index row = at / columns;
            for (Index i = 0; i < depth; ++i)
                sums[at] += x[row * depth + i] * y[(row / rows * depth + i) * columns + at % columns];
            sums[at] = afterEpilogue(epilogue, factor * sums[at] + offsets[row % rows]);
        }
        result.write(d, sums, 1, kept);
    };
    return enqueue(stream, static_cast<double>(elementCount(result.shape) * depth), work, time) == cudaSuccess
               ? CUBLAS_STATUS_SUCCESS
               : CUBLAS_STATUS_EXECUTION_FAILED;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
