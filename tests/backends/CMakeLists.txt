layerbench_add_test(conformance LIBRARIES layerbench_resources layerbench_test_conformance DEPENDS workers)

add_library(old_cuda_driver MODULE old_cuda_driver.cpp)
set_target_properties(old_cuda_driver PROPERTIES
    OUTPUT_NAME cuda SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/old_driver)
layerbench_add_test(cuda_host
    LIBRARIES layerbench_cuda_plan layerbench_reference layerbench_run layerbench_test_support
    DEPENDS workers)
add_dependencies(cuda_host_test old_cuda_driver)
layerbench_add_test(rounding LIBRARIES layerbench_test_conformance DEPENDS workers)
layerbench_add_test(reference LIBRARIES layerbench_reference layerbench_run layerbench_test_support)
layerbench_add_test(training LIBRARIES layerbench_test_conformance DEPENDS workers)
layerbench_add_test(plan LIBRARIES layerbench_catalog layerbench_runtime)
layerbench_add_test(profile SHARED LIBRARIES layerbench_runtime layerbench_test_support DEPENDS workers)
layerbench_add_test(origin LIBRARIES layerbench_run layerbench_runtime layerbench_test_support DEPENDS workers)
if(TARGET layerbench_loops)
    layerbench_add_test(dropout_check LIBRARIES layerbench_loops layerbench_conformance)
endif()

if(TARGET layerbench_onednn)
    find_package(dnnl CONFIG REQUIRED)
    add_library(portable_half_types MODULE portable_half_types.cpp)
    target_include_directories(portable_half_types SYSTEM PRIVATE $<TARGET_PROPERTY:DNNL::dnnl,INTERFACE_INCLUDE_DIRECTORIES>)
    set_target_properties(portable_half_types PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
    add_dependencies(conformance_test portable_half_types)
endif()

if(TARGET layerbench_cuda)
    add_subdirectory(simulated_gpu)
    layerbench_add_test(cuda_simulated SHARED
        LIBRARIES layerbench_resources layerbench_test_conformance simulated_gpu)
    layerbench_add_test(cuda_tuning SHARED LIBRARIES layerbench_test_conformance simulated_gpu)
    target_compile_definitions(cuda_tuning_test PRIVATE DRIVER_STUB="${CUDA_cuda_driver_LIBRARY}")
    layerbench_add_test(cuda_run
        LIBRARIES layerbench_run layerbench_test_support
        DEPENDS layerbench simulated_cuda_worker simulated_nvml workers)
    layerbench_add_test(gpu_check
        LIBRARIES layerbench_gpu_check layerbench_test_support LibArchive::LibArchive
        DEPENDS layerbench simulated_cuda_worker workers)
    add_test(NAME gpu_kit COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/gpu_kit_test.sh $<TARGET_FILE:simulated_cuda_worker>)
    set_tests_properties(gpu_kit PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1800 RUN_SERIAL ON DISABLED ${LAYERBENCH_SANITIZE})
    add_test(NAME cuda_bundle COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cuda_bundle_test.sh ${nlohmann_json_DIR}/../../../include)
    set_tests_properties(cuda_bundle PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1800 RUN_SERIAL ON
        ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CUDACXX=${CMAKE_CUDA_COMPILER}")
    # Listed as skipped where there is no GPU.
    add_test(NAME cuda_on_gpu COMMAND layerbench-worker-cuda --self-test)
    set_tests_properties(cuda_on_gpu PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600 RUN_SERIAL ON)
endif()
