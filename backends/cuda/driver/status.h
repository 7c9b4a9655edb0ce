/// Turns the status of a call of CUDA or its libraries into a Failure that names the call.
#pragma once

#include <cublasLt.h>
#include <cuda_runtime_api.h>
#include <cudnn.h>

#include <string>

namespace layerbench::cuda {

std::string statusText(cudaError_t status);
std::string statusText(cublasStatus_t status);
std::string statusText(cudnnStatus_t status);

/// Whether cuDNN has declined a call. It files a broken installation under "not supported" too, which is no refusal.
bool isRefusal(cudnnStatus_t status);

/// What a library does not support becomes Status::Unsupported, and a lack of memory Status::OutOfMemory. All else is
/// Status::Failed, after which the program starts a new worker: the error may be one that sticks to the process.
void check(cudaError_t status, std::string_view call);
void check(cublasStatus_t status, std::string_view call);
void check(cudnnStatus_t status, std::string_view call);

} // namespace layerbench::cuda
