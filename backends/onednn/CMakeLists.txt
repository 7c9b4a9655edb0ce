find_package(dnnl 3 CONFIG QUIET)
if(NOT dnnl_FOUND)
    message(STATUS "oneDNN 3 was not found: the onednn backend is left out")
    return()
endif()

# The worker sets the thread count and pins the threads through OpenMP.
find_package(OpenMP QUIET COMPONENTS CXX)
if(NOT DNNL_CPU_THREADING_RUNTIME STREQUAL "OMP" OR NOT OpenMP_CXX_FOUND)
    message(STATUS "oneDNN or the compiler lacks OpenMP: the onednn backend is left out")
    return()
endif()

layerbench_add_library(onednn
    SOURCES
        attention.cpp backend.cpp binary.cpp broadcasting.cpp convolution.cpp gather.cpp lstm_composed.cpp
        lstm_primitive.cpp normalization.cpp pooling.cpp products.cpp program.cpp recurrent.cpp softmax.cpp unary.cpp
        view.cpp
    PUBLIC layerbench_runtime
    PRIVATE DNNL::dnnl OpenMP::OpenMP_CXX)

layerbench_add_worker(onednn SOURCES main.cpp LIBRARIES layerbench_onednn)
