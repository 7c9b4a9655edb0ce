# Looks for an nvcc that works with the project's compiler. enable_language(CUDA) would end the configure otherwise.

# Sets `obstacle` to why the worker cannot be built, or to nothing.
function(layerbench_probe_cuda obstacle)
    set(${obstacle} "" PARENT_SCOPE)
    find_program(CMAKE_CUDA_COMPILER NAMES $ENV{CUDACXX} nvcc
        HINTS ${CUDAToolkit_ROOT} ENV CUDAToolkit_ROOT ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES bin)
    if(NOT CMAKE_CUDA_COMPILER)
        set(${obstacle} "nvcc was not found" PARENT_SCOPE)
        return()
    endif()

    set(pair "${CMAKE_CUDA_COMPILER} with ${CMAKE_CXX_COMPILER}")
    if(pair STREQUAL LAYERBENCH_CUDA_WORKS)
        return()
    endif()
    set(probe ${CMAKE_CURRENT_BINARY_DIR}/probe)
    file(WRITE ${probe}.cu "#include <cublasLt.h>\n#include <string>\n__global__ void kernel() {}\nint main() {}\n")
    execute_process(
        COMMAND ${CMAKE_CUDA_COMPILER} -ccbin ${CMAKE_CXX_COMPILER} -std=c++20 -arch=sm_90 ${probe}.cu -o ${probe}
        RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
    if(status EQUAL 0)
        set(LAYERBENCH_CUDA_WORKS "${pair}" CACHE INTERNAL "The compilers that built the probe")
    else()
        string(REGEX MATCH "[^\n]*(error|fatal)[^\n]*" complaint "${output}")
        set(${obstacle} "${pair} does not work (${status}) ${complaint}" PARENT_SCOPE)
    endif()
endfunction()
