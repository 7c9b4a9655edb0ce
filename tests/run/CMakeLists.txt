add_executable(faulty-worker faulty_worker.cpp)
target_link_libraries(faulty-worker PRIVATE layerbench_reference)
layerbench_apply_options(faulty-worker)
add_dependencies(tests faulty-worker)
