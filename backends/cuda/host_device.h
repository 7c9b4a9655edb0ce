/// Marks the functions that kernels are made of. Plain C++ compiles them too, so that tests run them on the CPU.
#pragma once

#ifdef __CUDACC__
#define LAYERBENCH_HOST_DEVICE __host__ __device__ __forceinline__
#else
#define LAYERBENCH_HOST_DEVICE inline
#endif
