/// Marks the functions that kernels are made of. Plain C++ compiles them too, so that tests run them on the CPU.
#pragma once

#ifdef __CUDACC__
#define LAYERBENCH_HOST_DEVICE __host__ __device__ __forceinline__
/// For a long function that a kernel calls in many places.
#define LAYERBENCH_HOST_DEVICE_CALL __host__ __device__ __noinline__ inline
#else
#define LAYERBENCH_HOST_DEVICE inline
#define LAYERBENCH_HOST_DEVICE_CALL inline
#endif

// Only an unrolled loop keeps the array that it indexes in registers.
#ifdef __CUDA_ARCH__
#define LAYERBENCH_UNROLL _Pragma("unroll")
#else
#define LAYERBENCH_UNROLL
#endif
