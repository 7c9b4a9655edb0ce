layerbench_add_test(conformance LIBRARIES layerbench_resources layerbench_test_conformance DEPENDS workers)

add_library(old_cuda_driver MODULE old_cuda_driver.cpp)
set_target_properties(old_cuda_driver PROPERTIES
    OUTPUT_NAME cuda SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/old_driver)
layerbench_add_test(cuda_host
    LIBRARIES layerbench_cuda_plan layerbench_reference layerbench_run layerbench_test_support
    DEPENDS workers)
add_dependencies(cuda_host_test old_cuda_driver)
layerbench_add_test(reference LIBRARIES layerbench_reference layerbench_run layerbench_test_support)
layerbench_add_test(plan LIBRARIES layerbench_runtime)
