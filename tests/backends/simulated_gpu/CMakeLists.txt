add_library(simulated_gpu OBJECT
    cublas.cpp cudnn.cpp cudnn_arithmetic.cpp cudnn_graph.cpp cudnn_norms.cpp cudnn_recurrent.cpp cudnn_windows.cpp
    device.cpp launch.cpp)
target_link_libraries(simulated_gpu PUBLIC layerbench_cuda)
layerbench_apply_options(simulated_gpu)
target_compile_options(simulated_gpu PRIVATE -O1 -fno-strict-aliasing)
# A GPU faults on a pack that is not aligned, and a CPU would not notice.
set_source_files_properties(launch.cpp PROPERTIES COMPILE_OPTIONS "-fsanitize=alignment;-fsanitize-undefined-trap-on-error")

# A folder in which the program finds this worker in place of the real one.
set(folder ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/simulated)
add_executable(simulated_cuda_worker ${PROJECT_SOURCE_DIR}/backends/cuda/main.cpp)
target_link_libraries(simulated_cuda_worker PRIVATE simulated_gpu layerbench_cuda_self_test)
set_target_properties(simulated_cuda_worker PROPERTIES OUTPUT_NAME layerbench-worker-cuda RUNTIME_OUTPUT_DIRECTORY ${folder})

add_library(simulated_nvml MODULE nvml.cpp)
set_target_properties(simulated_nvml PROPERTIES OUTPUT_NAME nvidia-ml SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY ${folder})
