layerbench_add_library(planning PUBLIC layerbench_report PRIVATE LibArchive::LibArchive)
target_compile_definitions(layerbench_planning PRIVATE LAYERBENCH_VERSION="${PROJECT_VERSION}")
