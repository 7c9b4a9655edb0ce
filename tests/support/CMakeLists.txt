layerbench_add_library(test_support SOURCES programs.cpp PUBLIC layerbench_conformance layerbench_workers Qt6::Test)
set_source_files_properties(programs.cpp PROPERTIES COMPILE_DEFINITIONS "BUILD_FOLDER=\"${PROJECT_BINARY_DIR}\"")

layerbench_add_library(test_conformance SOURCES conformance.cpp PUBLIC layerbench_run layerbench_test_support)
