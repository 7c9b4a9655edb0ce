/// Turns the status of a CUDA or cuBLASLt call into a Failure that names the call.
#pragma once

#include <cublasLt.h>
#include <cuda_runtime_api.h>

#include <string>

namespace layerbench::cuda {

std::string statusText(cudaError_t status);
std::string statusText(cublasStatus_t status);

void check(cudaError_t status, std::string_view call);
void check(cublasStatus_t status, std::string_view call);

} // namespace layerbench::cuda
