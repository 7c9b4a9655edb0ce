#include "backends/cuda/status.h"

#include "core/protocol/failure.h"

namespace layerbench::cuda {
namespace {

Failure failureOf(std::string_view call, const std::string& text, bool outOfMemory)
{
    const std::string detail = Message("%1: %2").arg(call, text);
    if (outOfMemory)
        return {Status::OutOfMemory, {reasons::memory, detail}};
    return {Status::Failed, {reasons::libraryError, detail}};
}

} // namespace

std::string statusText(cudaError_t status)
{
    return Message("%1 (%2)").arg(cudaGetErrorString(status), cudaGetErrorName(status));
}

std::string statusText(cublasStatus_t status)
{
    return Message("%1 (%2)").arg(cublasLtGetStatusString(status), cublasLtGetStatusName(status));
}

void check(cudaError_t status, std::string_view call)
{
    if (status != cudaSuccess)
        throw failureOf(call, statusText(status), status == cudaErrorMemoryAllocation);
}

void check(cublasStatus_t status, std::string_view call)
{
    if (status != CUBLAS_STATUS_SUCCESS)
        throw failureOf(call, statusText(status), status == CUBLAS_STATUS_ALLOC_FAILED);
}

} // namespace layerbench::cuda
