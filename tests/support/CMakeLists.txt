layerbench_add_library(test_support SOURCES programs.cpp PUBLIC layerbench_conformance Qt6::Test)
list(JOIN LAYERBENCH_BACKENDS "," backends)
set_source_files_properties(programs.cpp PROPERTIES COMPILE_DEFINITIONS
    "BUILD_FOLDER=\"${PROJECT_BINARY_DIR}\";BACKEND_NAMES=\"${backends}\"")

layerbench_add_library(test_conformance SOURCES conformance.cpp PUBLIC layerbench_run layerbench_test_support)
