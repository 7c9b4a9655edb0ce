# Each folder here is named after a release's commit, and holds what pin.sh had that release save.
layerbench_add_test(released PARTS b8b2e94 LIBRARIES layerbench_run layerbench_test_support DEPENDS layerbench)
target_compile_definitions(released_test PRIVATE SOURCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
