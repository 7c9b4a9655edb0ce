add_executable(faulty-worker faulty_worker.cpp)
target_link_libraries(faulty-worker PRIVATE layerbench_reference)
layerbench_apply_options(faulty-worker)
add_dependencies(tests faulty-worker)

layerbench_add_test(run LIBRARIES layerbench_run layerbench_test_support DEPENDS workers)
layerbench_add_test(supervision LIBRARIES layerbench_run layerbench_test_support)
add_dependencies(run_test faulty-worker)
add_dependencies(supervision_test faulty-worker layerbench-worker-reference)
