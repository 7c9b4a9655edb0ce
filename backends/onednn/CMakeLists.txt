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
    arithmetic/attention.cpp backend.cpp arithmetic/binary.cpp program/bound_primitive.cpp arithmetic/broadcasting.cpp
    normalization/channel_norm_loops.cpp windows/convolution.cpp windows/depthwise.cpp arithmetic/element_loops.cpp
    program/epilogue.cpp arithmetic/fusion.cpp recurrent/lstm_loops.cpp movement/movement.cpp
    normalization/normalization.cpp arithmetic/parametric_relu.cpp windows/pooling.cpp windows/pooling_loops.cpp
    arithmetic/products.cpp program/program.cpp recurrent/recurrent.cpp recurrent/recurrent_cells.cpp
    recurrent/recurrent_primitive.cpp arithmetic/reduction.cpp windows/resampling.cpp normalization/row_norm_loops.cpp
    movement/rows.cpp arithmetic/softmax.cpp recurrent/timeline.cpp arithmetic/unary.cpp program/view.cpp
    program/widened_kernel.cpp arithmetic/quantized.cpp arithmetic/cached_attention.cpp)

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
