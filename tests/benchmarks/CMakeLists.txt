# A program that a benchmark starts.
function(layerbench_add_helper name source)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE ${ARGN})
    layerbench_apply_options(${name})
    add_dependencies(benchmarks ${name})
endfunction()

# Built from NAME_benchmark.cpp. It prints its figures, and fails when one misses its target.
function(layerbench_add_benchmark name)
    layerbench_add_helper(${name}_benchmark ${name}_benchmark.cpp layerbench_run layerbench_test_support ${ARGN})
    set_target_properties(${name}_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/benchmarks)
    target_compile_options(${name}_benchmark PRIVATE -O0) # none of them is on the clock itself
endfunction()

add_compile_definitions(SOURCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
layerbench_add_benchmark(reports layerbench_application layerbench_window)
target_compile_options(reports_benchmark PRIVATE -O2) # the bare parse is compiled here
layerbench_add_benchmark(window layerbench_application layerbench_window)
layerbench_add_benchmark(responsiveness layerbench_application layerbench_window)
layerbench_add_benchmark(keras)
layerbench_add_benchmark(opening layerbench_import)
target_compile_options(opening_benchmark PRIVATE -O3) # its bare parse is on the clock
layerbench_add_benchmark(history)
target_compile_options(history_benchmark PRIVATE -O3) # likewise
add_dependencies(history_benchmark layerbench)

if(TARGET layerbench_onednn AND TARGET layerbench-worker-eigen)
    find_package(dnnl CONFIG REQUIRED)
    find_package(Eigen3 NO_MODULE REQUIRED)
    find_package(OpenMP REQUIRED COMPONENTS CXX)
    layerbench_add_helper(bare-onednn bare_onednn.cpp DNNL::dnnl)
    layerbench_add_helper(bare-eigen bare_eigen.cpp Eigen3::Eigen OpenMP::OpenMP_CXX)
    target_compile_options(bare-eigen PRIVATE $<TARGET_PROPERTY:layerbench-worker-eigen,COMPILE_OPTIONS>)
    layerbench_add_helper(slowed-worker slowed_worker.cpp layerbench_onednn)
    layerbench_add_benchmark(overhead layerbench_runtime)
    layerbench_add_benchmark(verdicts)
    layerbench_add_benchmark(settling)
    layerbench_add_benchmark(gate layerbench_compare)
    add_dependencies(benchmarks hog paced-worker)
    layerbench_add_benchmark(catalogue)
    layerbench_add_benchmark(models)
    layerbench_add_benchmark(package layerbench_window)
    if(TARGET layerbench-worker-onnxruntime)
        layerbench_add_benchmark(loops)
        layerbench_add_benchmark(runtimes)
    endif()
endif()
