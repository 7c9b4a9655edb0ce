add_compile_definitions(SOURCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
