# Earlier versions lack RMS normalization.
find_package(dnnl 3.9 CONFIG QUIET)
if(NOT dnnl_FOUND)
    message(STATUS "oneDNN 3.9 or later was not found: the onednn backend is left out")
    return()
endif()

# The worker sets the thread count and pins the threads through OpenMP.
find_package(OpenMP QUIET COMPONENTS CXX)
if(NOT DNNL_CPU_THREADING_RUNTIME STREQUAL "OMP" OR NOT OpenMP_CXX_FOUND)
    message(STATUS "oneDNN or the compiler lacks OpenMP: the onednn backend is left out")
    return()
endif()

set(sources
    attention.cpp backend.cpp binary.cpp bound_primitive.cpp broadcasting.cpp channel_norm_loops.cpp convolution.cpp
    depthwise.cpp element_loops.cpp epilogue.cpp fusion.cpp lstm_loops.cpp movement.cpp normalization.cpp
    parametric_relu.cpp pooling.cpp pooling_loops.cpp products.cpp program.cpp recurrent.cpp recurrent_cells.cpp
    recurrent_primitive.cpp reduction.cpp resampling.cpp row_norm_loops.cpp rows.cpp softmax.cpp timeline.cpp
    unary.cpp view.cpp widened_kernel.cpp)

# It has loops of its own, for what oneDNN lacks.
foreach(level IN LISTS LAYERBENCH_LEVELS)
    layerbench_use_level(${level})
    layerbench_add_library(onednn${suffix} SOURCES ${sources}
        PUBLIC layerbench_runtime
        PRIVATE layerbench_loops${suffix} DNNL::dnnl OpenMP::OpenMP_CXX)
    target_compile_options(layerbench_onednn${suffix} PRIVATE $<TARGET_PROPERTY:layerbench_loops${suffix},COMPILE_OPTIONS>)
    target_compile_definitions(layerbench_onednn${suffix} PRIVATE LOOP_LEVEL="${level}")
    layerbench_add_worker(onednn${suffix} SOURCES main.cpp LIBRARIES layerbench_onednn${suffix})
endforeach()
layerbench_join_levels(onednn)
