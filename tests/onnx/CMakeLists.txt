if(NOT TARGET layerbench-worker-onnxruntime)
    return()
endif()

# A test that holds the window looks beside itself for the worker that reads ONNX files.
file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
file(CREATE_LINK ../../bin/layerbench-worker-onnxruntime ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/layerbench-worker-onnxruntime
    SYMBOLIC)

add_compile_definitions(SOURCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
layerbench_add_test(onnx_program
    LIBRARIES layerbench_application layerbench_test_support layerbench_window DEPENDS layerbench)
layerbench_add_test(onnx_layers SHARED
    LIBRARIES layerbench_resources layerbench_test_conformance layerbench_onnx DEPENDS layerbench-worker-onnxruntime)
layerbench_add_test(onnx_reading SHARED LIBRARIES layerbench_test_support DEPENDS workers)
layerbench_add_test(onnx_files SHARED LIBRARIES layerbench_test_support DEPENDS layerbench-worker-onnxruntime)
layerbench_add_test(onnx_profile SHARED LIBRARIES layerbench_test_support DEPENDS layerbench)
