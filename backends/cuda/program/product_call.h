/// One planned product, made ready for cublasLtMatmul: its descriptors, its addresses and its fastest algorithm.
#pragma once

#include "backends/cuda/device/context.h"
#include "backends/cuda/kernels/arrays.h"
#include "backends/cuda/program/product_plan.h"

#include <map>

namespace layerbench::cuda {

/// Where each buffer begins in device memory. In a product of integers, each word of a factor holds four of 8 bits.
using BufferAddresses = std::map<Buffer, Array>;

class ProductCall
{
public:
    /// Throws unsupported() when cuBLASLt has no algorithm for the product.
    ProductCall(Context& context, const Product& product, const BufferAddresses& buffers);

    void launch() const { launchWith(m_algorithm); }
    /// cuBLASLt gives its algorithms numbers and no names. Its suggestions for a product can share one.
    std::string algorithmName() const;

private:
    using Operation = Handle<cublasLtMatmulDesc_t, cublasLtMatmulDescDestroy>;
    using Layout = Handle<cublasLtMatrixLayout_t, cublasLtMatrixLayoutDestroy>;

    struct Matrix
    {
        /// The sizes are those after any transposing.
        Matrix(const Operand& operand, Index rows, Index columns, Index batchCount, const BufferAddresses& buffers);

        Array array;
        std::uint32_t alignment; ///< in bytes, of every matrix of the batch
        Layout layout;
    };

    bool isInteger() const { return m_c.array.type == DataType::I32; }
    /// The best first.
    std::vector<cublasLtMatmulAlgo_t> suggestionsFor(const Product& product) const;
    int fastestAmong(const std::vector<cublasLtMatmulAlgo_t>& suggestions) const;
    void launchWith(const cublasLtMatmulAlgo_t& algorithm) const;

    const Context* m_context;
    Matrix m_a;
    Matrix m_b;
    Matrix m_c;
    Operation m_operation;
    float m_beta;
    int m_suggestion = 0;
    cublasLtMatmulAlgo_t m_algorithm{};
};

} // namespace layerbench::cuda
