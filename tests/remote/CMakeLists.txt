set(programs layerbench faulty-worker)
add_compile_definitions(SOURCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
layerbench_add_test(sites SHARED LIBRARIES layerbench_remote layerbench_test_support)
layerbench_add_test(ssh LIBRARIES layerbench_remote layerbench_test_support DEPENDS ${programs})
layerbench_add_test(slurm LIBRARIES layerbench_remote layerbench_test_support DEPENDS ${programs})
layerbench_add_test(sites_window
    LIBRARIES layerbench_application layerbench_test_support layerbench_window DEPENDS ${programs})
