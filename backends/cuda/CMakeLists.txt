# Built without the toolkit too, so that its tests run everywhere.
layerbench_add_library(cuda_plan SOURCES program/product_plan.cpp PUBLIC layerbench_graph)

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

find_package(CUDAToolkit QUIET GLOBAL)
if(NOT TARGET CUDA::cudart OR NOT TARGET CUDA::cublasLt)
    message(STATUS "The CUDA worker is left out: the toolkit lacks the runtime library or cuBLASLt")
    return()
endif()

include(cudnn.cmake)
if(NOT TARGET layerbench_cudnn)
    message(STATUS "The CUDA worker is left out: cuDNN 9 was not found. -DCUDNN_ROOT=FOLDER names its place")
    return()
endif()

add_subdirectory(kernels)

# All but the launching of our own kernels, which the tests replace.
layerbench_add_library(cuda
    SOURCES
        sequences/attention.cpp sequences/attention_cudnn.cpp normalization/channel_norm.cpp device/choices.cpp
        device/context.cpp ops/convolution.cpp cudnn/convolution_calls.cpp driver/description.cpp cudnn/descriptors.cpp
        ops/elementwise.cpp engine/engine.cpp program/formula.cpp cudnn/graph_arithmetic.cpp cudnn/graph_call.cpp
        driver/management.cpp ops/movement.cpp normalization/normalization.cpp ops/pooling.cpp program/product_call.cpp
        ops/products.cpp program/program.cpp ops/quantized.cpp ops/random.cpp device/recording.cpp
        sequences/recurrent.cpp
        sequences/recurrent_cudnn.cpp ops/reduction.cpp normalization/row_norm_graph.cpp ops/softmax.cpp
        driver/status.cpp device/stopwatch.cpp device/trials.cpp ops/update.cpp program/view.cpp
    PUBLIC layerbench_cuda_plan layerbench_cudnn layerbench_runtime CUDA::cublasLt CUDA::cudart ${CMAKE_DL_LIBS})
add_subdirectory(self_test)

layerbench_add_worker(cuda SOURCES main.cpp LIBRARIES layerbench_cuda_kernels layerbench_cuda_self_test)
# So that LD_LIBRARY_PATH may choose NVIDIA's libraries.
target_link_options(layerbench-worker-cuda PRIVATE "$<HOST_LINK:LINKER:--enable-new-dtags>")
message(STATUS "The CUDA worker is built with CUDA ${CUDAToolkit_VERSION} and ${cudnn_library}")
