add_compile_definitions(SOURCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
layerbench_add_test(keras_layers SHARED PARTS jax torch tensorflow LIBRARIES layerbench_test_conformance DEPENDS workers)
layerbench_add_test(keras_worker LIBRARIES layerbench_test_conformance DEPENDS workers)
layerbench_add_test(keras_program
    LIBRARIES layerbench_application layerbench_test_support layerbench_window
    DEPENDS layerbench)
layerbench_add_test(keras_models SHARED LIBRARIES layerbench_test_conformance DEPENDS layerbench)
