# Asking for a version would prefer an installed Eigen 3 to Eigen 5.
find_package(Eigen3 QUIET NO_MODULE)
find_package(OpenMP QUIET COMPONENTS CXX)
if(NOT Eigen3_FOUND OR NOT OpenMP_CXX_FOUND)
    message(STATUS "Eigen or OpenMP was not found: the Eigen worker is left out")
    return()
elseif(Eigen3_VERSION VERSION_LESS 3.4)
    message(STATUS "Eigen ${Eigen3_VERSION} is older than 3.4: the Eigen worker is left out")
    return()
endif()

layerbench_add_worker(eigen
    SOURCES
        activations.cpp attention.cpp axis_norm.cpp batch_norm.cpp bias.cpp binary.cpp buffers.cpp channels.cpp
        contraction.cpp convolution.cpp depthwise.cpp gather.cpp linear.cpp main.cpp matmul.cpp patches.cpp
        placements.cpp pooling.cpp product.cpp recurrent.cpp softmax.cpp threads.cpp unary.cpp
    LIBRARIES Eigen3::Eigen OpenMP::OpenMP_CXX)

if(LAYERBENCH_NATIVE)
    set(processor_flag -march=native)
    target_compile_options(layerbench-worker-eigen PRIVATE ${processor_flag})
endif()

# g++ 12 warns about the undefined vectors in its own AVX-512 intrinsics (GCC bug 105593).
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(layerbench-worker-eigen PRIVATE -Wno-maybe-uninitialized -Wno-uninitialized)
endif()

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(JOIN " " build_flags ${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}} ${processor_flag} ${OpenMP_CXX_FLAGS})
set_property(SOURCE main.cpp PROPERTY COMPILE_DEFINITIONS
    "BUILD_FLAGS=\"${build_flags}\""
    "COMPILER_NAME=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")

# GCC sees whole packets stored into narrower tensors, in loops that those never enter.
set_property(SOURCE pooling.cpp PROPERTY COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-array-bounds>)
