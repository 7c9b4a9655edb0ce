#include "backends/cuda/driver/status.h"

#include "core/protocol/failure.h"

namespace layerbench::cuda {
namespace {

Failure failureOf(std::string_view call, const std::string& text, bool isOutOfMemory, bool isUnsupported)
{
    const std::string detail = Message("%1: %2").arg(call, text);
    if (isOutOfMemory)
        return {Status::OutOfMemory, {reasons::memory, detail}};
    return isUnsupported ? unsupported(detail) : Failure(Status::Failed, {reasons::libraryError, detail});
}

} // namespace

bool isRefusal(cudnnStatus_t status)
{
    return status >= CUDNN_STATUS_NOT_SUPPORTED && status < CUDNN_STATUS_INTERNAL_ERROR &&
           status != CUDNN_STATUS_NOT_SUPPORTED_INCOMPATIBLE_CUDA_DRIVER &&
           status != CUDNN_STATUS_NOT_SUPPORTED_INCOMPATIBLE_CUDART &&
           status != CUDNN_STATUS_NOT_SUPPORTED_RUNTIME_PREREQUISITE_MISSING &&
           status != CUDNN_STATUS_NOT_SUPPORTED_SUBLIBRARY_UNAVAILABLE;
}

std::string statusText(cudaError_t status)
{
    return Message("%1 (%2)").arg(cudaGetErrorString(status), cudaGetErrorName(status));
}

std::string statusText(cublasStatus_t status)
{
    return Message("%1 (%2)").arg(cublasLtGetStatusString(status), cublasLtGetStatusName(status));
}

std::string statusText(cudnnStatus_t status)
{
    std::array<char, 300> particulars{};
    cudnnGetLastErrorString(particulars.data(), particulars.size());
    const std::string name = cudnnGetErrorString(status);
    return particulars[0] ? name + " (" + particulars.data() + ')' : name;
}

void check(cudaError_t status, std::string_view call)
{
    if (status != cudaSuccess)
        throw failureOf(call, statusText(status), status == cudaErrorMemoryAllocation, false);
}

void check(cublasStatus_t status, std::string_view call)
{
    if (status != CUBLAS_STATUS_SUCCESS) {
        throw failureOf(call, statusText(status), status == CUBLAS_STATUS_ALLOC_FAILED,
                        status == CUBLAS_STATUS_NOT_SUPPORTED || status == CUBLAS_STATUS_ARCH_MISMATCH);
    }
}

void check(cudnnStatus_t status, std::string_view call)
{
    if (status != CUDNN_STATUS_SUCCESS) {
        throw failureOf(call, statusText(status),
                        status == CUDNN_STATUS_INTERNAL_ERROR_DEVICE_ALLOCATION_FAILED ||
                            status == CUDNN_STATUS_INTERNAL_ERROR_HOST_ALLOCATION_FAILED,
                        isRefusal(status));
    }
}

} // namespace layerbench::cuda
