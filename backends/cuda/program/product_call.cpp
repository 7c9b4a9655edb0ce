#include "backends/cuda/program/product_call.h"

#include "backends/cuda/device/trials.h"
#include "core/protocol/failure.h"

#include <numeric>

namespace layerbench::cuda {
namespace {

using Preference = Handle<cublasLtMatmulPreference_t, cublasLtMatmulPreferenceDestroy>;

// Each attribute has a documented type, whose size cuBLASLt insists on. So callers always name it.
template <typename Value>
void set(cublasLtMatmulDesc_t operation, cublasLtMatmulDescAttributes_t attribute, std::type_identity_t<Value> value)
{
    check(cublasLtMatmulDescSetAttribute(operation, attribute, static_cast<const void*>(&value), sizeof(Value)),
          "cublasLtMatmulDescSetAttribute");
}

template <typename Value>
void set(cublasLtMatrixLayout_t layout, cublasLtMatrixLayoutAttribute_t attribute, std::type_identity_t<Value> value)
{
    check(cublasLtMatrixLayoutSetAttribute(layout, attribute, &value, sizeof(Value)),
          "cublasLtMatrixLayoutSetAttribute");
}

template <typename Value>
void set(cublasLtMatmulPreference_t preference, cublasLtMatmulPreferenceAttributes_t attribute,
         std::type_identity_t<Value> value)
{
    check(cublasLtMatmulPreferenceSetAttribute(preference, attribute, &value, sizeof(Value)),
          "cublasLtMatmulPreferenceSetAttribute");
}

/// The heuristic sees no addresses, and assumes 256 bytes unless it is told otherwise.
std::uint32_t alignmentOf(const Array& array, Index batchStride)
{
    const std::size_t bytes = std::gcd(reinterpret_cast<std::uintptr_t>(array.data), batchStride * bytesOf(array.type));
    return static_cast<std::uint32_t>(std::gcd(bytes, 256U));
}

cudaDataType elementTypeOf(DataType type, Buffer buffer)
{
    if (type == DataType::I32)
        return buffer == Buffer::Output ? CUDA_R_32I : CUDA_R_8I;
    return type == DataType::Bf16 ? CUDA_R_16BF : type == DataType::F16 ? CUDA_R_16F : CUDA_R_32F;
}

cublasLtEpilogue_t epilogueOf(const Product& product)
{
    if (product.activation == UnaryFunction::Relu)
        return product.addsBias ? CUBLASLT_EPILOGUE_RELU_BIAS : CUBLASLT_EPILOGUE_RELU;
    if (product.activation == UnaryFunction::GeluTanh)
        return product.addsBias ? CUBLASLT_EPILOGUE_GELU_BIAS : CUBLASLT_EPILOGUE_GELU;
    return product.addsBias ? CUBLASLT_EPILOGUE_BIAS : CUBLASLT_EPILOGUE_DEFAULT;
}

cublasOperation_t operationOf(const Operand& operand)
{
    return operand.transposed ? CUBLAS_OP_T : CUBLAS_OP_N;
}

std::string layoutText(const Operand& operand, std::uint32_t alignment)
{
    return Message("%1 by %2 and %3 on %4")
        .arg(operand.transposed ? "rows" : "columns", operand.leadingDimension, operand.batchStride, alignment);
}

} // namespace

ProductCall::Matrix::Matrix(const Operand& operand, Index rows, Index columns, Index batchCount,
                            const BufferAddresses& buffers)
    : array(buffers.at(operand.buffer) + operand.offset),
      alignment(alignmentOf(array, operand.batchStride)),
      // A layout describes the matrix as it is stored.
      layout(create<Layout>("cublasLtMatrixLayoutCreate", cublasLtMatrixLayoutCreate,
                            elementTypeOf(array.type, operand.buffer), operand.transposed ? columns : rows,
                            operand.transposed ? rows : columns, operand.leadingDimension))
{
    if (batchCount > 1) {
        set<std::int32_t>(layout.get(), CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, static_cast<std::int32_t>(batchCount));
        set<std::int64_t>(layout.get(), CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, operand.batchStride);
    }
}

ProductCall::ProductCall(Context& context, const Product& product, const BufferAddresses& buffers)
    : m_context(&context),
      m_a(product.a, product.m, product.k, product.batchCount, buffers),
      m_b(product.b, product.k, product.n, product.batchCount, buffers),
      m_c(product.c, product.m, product.n, product.batchCount, buffers),
      m_operation(create<Operation>("cublasLtMatmulDescCreate", cublasLtMatmulDescCreate,
                                    isInteger()            ? CUBLAS_COMPUTE_32I
                                    : context.allowsTf32() ? CUBLAS_COMPUTE_32F_FAST_TF32
                                                           : CUBLAS_COMPUTE_32F,
                                    isInteger() ? CUDA_R_32I : CUDA_R_32F)),
      m_beta(product.beta)
{
    set<std::int32_t>(m_operation.get(), CUBLASLT_MATMUL_DESC_TRANSA, operationOf(product.a));
    set<std::int32_t>(m_operation.get(), CUBLASLT_MATMUL_DESC_TRANSB, operationOf(product.b));
    set<std::uint32_t>(m_operation.get(), CUBLASLT_MATMUL_DESC_EPILOGUE, epilogueOf(product));
    if (product.addsBias)
        set<const void*>(m_operation.get(), CUBLASLT_MATMUL_DESC_BIAS_POINTER, buffers.at(Buffer::Bias).data);
    const std::vector<cublasLtMatmulAlgo_t> suggestions = suggestionsFor(product);
    const std::string question =
        Message("product of %1 with epilogue %2 and %3 suggestions: %4, %5, %6%7%8")
            .arg(shapeText(Shape{product.batchCount, product.m, product.n, product.k}),
                 static_cast<int>(epilogueOf(product)), suggestions.size(), layoutText(product.a, m_a.alignment),
                 layoutText(product.b, m_b.alignment), layoutText(product.c, m_c.alignment),
                 m_beta == 0 ? "" : ", added", isInteger() ? ", in int8" : "");
    m_suggestion = context.choices().answerTo(question, [&] { return fastestAmong(suggestions); });
    m_algorithm = suggestions.at(m_suggestion);
}

void ProductCall::launchWith(const cublasLtMatmulAlgo_t& algorithm) const
{
    // The scalars are read from the host during this call, so a captured graph keeps their values.
    const std::array<float, 2> floats{1, m_beta};
    const std::array<std::int32_t, 2> integers{1, static_cast<std::int32_t>(m_beta)};
    const auto scalar = [&](std::size_t i) {
        return isInteger() ? static_cast<const void*>(&integers[i]) : &floats[i];
    };
    check(cublasLtMatmul(m_context->cublasLt(), m_operation.get(), scalar(0), m_a.array.data, m_a.layout.get(),
                         m_b.array.data, m_b.layout.get(), scalar(1), m_c.array.data, m_c.layout.get(), m_c.array.data,
                         m_c.layout.get(), &algorithm, m_context->workspace(), Context::productWorkspaceBytes,
                         m_context->stream()),
          "cublasLtMatmul");
}

std::string ProductCall::algorithmName() const
{
    std::int32_t number = 0;
    std::size_t written = 0;
    check(cublasLtMatmulAlgoConfigGetAttribute(&m_algorithm, CUBLASLT_ALGO_CONFIG_ID, &number, sizeof number, &written),
          "cublasLtMatmulAlgoConfigGetAttribute");
    return Message("algorithm %1 (suggestion %2)").arg(number, m_suggestion + 1);
}

int ProductCall::fastestAmong(const std::vector<cublasLtMatmulAlgo_t>& suggestions) const
{
    std::vector<int> numbers;
    std::vector<std::function<void()>> calls;
    for (int number = 0; number < std::ssize(suggestions); ++number) {
        const auto call = [this, &algorithm = suggestions[number]] { launchWith(algorithm); };
        try {
            call();
        } catch (const Failure&) {
            continue; // if none works, the first one's call tells why
        }
        numbers.push_back(number);
        calls.emplace_back(call);
    }
    return calls.empty() ? 0 : numbers[fastestOf(*m_context, calls)];
}

std::vector<cublasLtMatmulAlgo_t> ProductCall::suggestionsFor(const Product& product) const
{
    const auto preference = create<Preference>("cublasLtMatmulPreferenceCreate", cublasLtMatmulPreferenceCreate);
    set<std::uint64_t>(preference.get(), CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, Context::productWorkspaceBytes);
    // A product that is split along k must not add its parts in a half type.
    if (m_c.array.type != DataType::F32)
        set<std::uint32_t>(preference.get(), CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK,
                           CUBLASLT_REDUCTION_SCHEME_COMPUTE_TYPE);
    set<std::uint32_t>(preference.get(), CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, m_a.alignment);
    set<std::uint32_t>(preference.get(), CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES, m_b.alignment);
    set<std::uint32_t>(preference.get(), CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES, m_c.alignment);
    set<std::uint32_t>(preference.get(), CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES, m_c.alignment);

    std::array<cublasLtMatmulHeuristicResult_t, 8> best{};
    int found = 0;
    const cublasStatus_t status = cublasLtMatmulAlgoGetHeuristic(
        m_context->cublasLt(), m_operation.get(), m_a.layout.get(), m_b.layout.get(), m_c.layout.get(),
        m_c.layout.get(), preference.get(), best.size(), best.data(), &found);
    if (status != CUBLAS_STATUS_NOT_SUPPORTED)
        check(status, "cublasLtMatmulAlgoGetHeuristic");
    std::vector<cublasLtMatmulAlgo_t> suggestions;
    for (const cublasLtMatmulHeuristicResult_t& each :
         std::span(best).first(status == CUBLAS_STATUS_SUCCESS ? found : 0)) {
        if (each.state == CUBLAS_STATUS_SUCCESS)
            suggestions.push_back(each.algo);
    }
    if (suggestions.empty()) {
        throw unsupported(Message("cuBLASLt has no algorithm for m = %1, n = %2 and k = %3 in a batch of %4.")
                              .arg(product.m, product.n, product.k, product.batchCount));
    }
    return suggestions;
}

} // namespace layerbench::cuda
