layerbench_optimise_lightly()
add_subdirectory(charts)
add_subdirectory(export)
add_subdirectory(cli)
add_subdirectory(models)
add_subdirectory(window)

layerbench_add_library(application SOURCES application.cpp languages.cpp
    PUBLIC layerbench_host layerbench_resources)
target_compile_definitions(layerbench_application PRIVATE LAYERBENCH_VERSION="${PROJECT_VERSION}")

add_executable(layerbench main.cpp)
target_link_libraries(layerbench PRIVATE layerbench_application layerbench_cli layerbench_window)
layerbench_apply_options(layerbench)
add_dependencies(layerbench workers)
install(TARGETS layerbench DESTINATION bin)
