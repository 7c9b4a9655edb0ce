# Built without the toolkit too, so that its tests run everywhere.
layerbench_add_library(cuda_plan SOURCES product_plan.cpp PUBLIC layerbench_graph)

include(toolkit.cmake)
layerbench_probe_cuda(obstacle)
if(obstacle)
    message(STATUS "The CUDA worker is left out: ${obstacle}")
    return()
endif()

set(CMAKE_CUDA_HOST_COMPILER ${CMAKE_CXX_COMPILER})
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_EXTENSIONS OFF)
set(CMAKE_CUDA_RUNTIME_LIBRARY None) # it is linked by its full path below, which gives the worker its RPATH
enable_language(CUDA)
# For clang-tidy. The path of nvcc does not tell it, since that can be a script outside the toolkit.
set(LAYERBENCH_CUDA_TOOLKIT ${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT} CACHE INTERNAL "The folder of the CUDA toolkit")
# CMake knows this flag only from 3.25.2 on, and Debian 12 has 3.25.1.
if(NOT CMAKE_CUDA20_STANDARD_COMPILE_OPTION)
    set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
endif()

find_package(CUDAToolkit QUIET)
if(NOT TARGET CUDA::cudart OR NOT TARGET CUDA::cublasLt)
    message(STATUS "The CUDA worker is left out: the toolkit lacks the runtime library or cuBLASLt")
    return()
endif()

# Machine code serves all cards of its major version. The driver compiles the PTX of 9.0 for any that are not listed.
set(architectures 75-real 80-real 90)
if(CUDAToolkit_VERSION VERSION_GREATER_EQUAL 12.8)
    list(APPEND architectures 100-real 120-real)
endif()
set(LAYERBENCH_CUDA_ARCHITECTURES "${architectures}" CACHE STRING "The GPUs that the CUDA worker is compiled for")

layerbench_add_worker(cuda
    SOURCES
        context.cpp description.cpp main.cpp product_call.cpp products.cpp recording.cpp status.cpp unary.cpp
        unary_launch.cu
    LIBRARIES layerbench_cuda_plan CUDA::cublasLt CUDA::cudart)
set_target_properties(layerbench-worker-cuda PROPERTIES CUDA_ARCHITECTURES "${LAYERBENCH_CUDA_ARCHITECTURES}")
target_compile_options(layerbench-worker-cuda PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra>")
message(STATUS "The CUDA worker is built with CUDA ${CUDAToolkit_VERSION}")
