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

# A batch is compiled as one file, which reads Eigen once and shares its instances. So names in unnamed namespaces must
# differ within a batch.
function(add_eigen_batch name)
    set(sources ${sources} ${ARGN} PARENT_SCOPE)
    set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP ${name})
endfunction()

set(sources main.cpp)
add_eigen_batch(products steps/packed_factor.cpp steps/product.cpp arrays/threads.cpp)
add_eigen_batch(formulas elementwise/activations.cpp elementwise/formulas.cpp)
add_eigen_batch(windows windows/depthwise.cpp windows/patches.cpp windows/pooling.cpp)
add_eigen_batch(statistics reductions/axis_norm.cpp steps/bias.cpp arrays/buffers.cpp reductions/channel_norm.cpp
    arrays/channels.cpp reductions/reduce.cpp reductions/softmax.cpp)
add_eigen_batch(movement movement/gather.cpp movement/mask_rows.cpp arrays/matrix.cpp movement/slices.cpp
    arrays/strided_view.cpp movement/transpose.cpp elementwise/update.cpp movement/upsample.cpp)
add_eigen_batch(sequences recurrent/cells.cpp elementwise/chain.cpp recurrent/convolutional_lstm.cpp
    elementwise/elementwise.cpp elementwise/fusion.cpp recurrent/gru.cpp recurrent/recurrent.cpp)
add_eigen_batch(layers products/attention.cpp windows/convolution.cpp products/linear.cpp products/matmul.cpp
    windows/patch_products.cpp windows/placements.cpp steps/projection.cpp products/cached_attention.cpp)

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
foreach(level IN LISTS LAYERBENCH_LEVELS)
    layerbench_use_level(${level})
    set(worker layerbench-worker-eigen${suffix})
    layerbench_add_worker(eigen${suffix} SOURCES ${sources}
        LIBRARIES layerbench_loops${suffix} Eigen3::Eigen OpenMP::OpenMP_CXX)
    set_target_properties(${worker} PROPERTIES UNITY_BUILD ${LAYERBENCH_UNITY} UNITY_BUILD_MODE GROUP)

    # Eigen vectorises by itself. The compiler would only vectorise the ragged ends of its loops again, at length.
    set(code_flags -fno-tree-vectorize ${level_flags})
    target_compile_options(${worker} PRIVATE ${code_flags})
    # g++ 12 warns about the undefined vectors in its own AVX-512 intrinsics (GCC bug 105593).
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        target_compile_options(${worker} PRIVATE -Wno-maybe-uninitialized -Wno-uninitialized)
    endif()

    # Flags that name a folder say nothing of the code, and would tell of the machine that built it.
    string(REGEX REPLACE " *(-isystem +|-I|-f[a-z]+-prefix-map=)[^ ]+" "" given_flags "${CMAKE_CXX_FLAGS}")
    string(JOIN " " build_flags ${given_flags} ${CMAKE_CXX_FLAGS_${build_type}} ${code_flags} ${OpenMP_CXX_FLAGS})
    target_compile_definitions(${worker} PRIVATE
        "BUILD_FLAGS=\"${build_flags}\""
        "COMPILER_NAME=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\""
        "LEVEL_NAME=\"${level_name}\"")
endforeach()
layerbench_join_levels(eigen)
