# The sources are listed, and not linked as libraries, since instrumenting the rest would double the time to build.
set(core ${PROJECT_SOURCE_DIR}/core)
file(GLOB importers CONFIGURE_DEPENDS ${core}/import/*.cpp)
set(others
    protocol/failure.cpp
    report/breakdown.cpp report/efficiency.cpp report/fields.cpp report/files.cpp report/labels.cpp report/report.cpp
    report/report_json.cpp report/result.cpp report/result_json.cpp report/sheet.cpp report/sources.cpp
    report/swept_layers.cpp report/swept_values.cpp report/table.cpp report/training_figures.cpp report/verdicts.cpp
    report/warnings.cpp
    run/folders.cpp run/journal.cpp run/processes.cpp run/system_files.cpp)
list(TRANSFORM others PREPEND ${core}/)

function(layerbench_add_fuzzer name)
    cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
    add_executable(${name}_fuzzer ${name}_fuzzer.cpp ${ARG_SOURCES})
    target_link_libraries(${name}_fuzzer PRIVATE ${ARG_LIBRARIES})
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
    layerbench_apply_options(${name}_fuzzer)
endfunction()

layerbench_add_fuzzer(case LIBRARIES layerbench_catalog)
layerbench_add_fuzzer(suite LIBRARIES layerbench_catalog)
layerbench_add_fuzzer(model LIBRARIES layerbench_catalog)
layerbench_add_fuzzer(import SOURCES ${importers} ${others} LIBRARIES layerbench_catalog layerbench_stats Qt6::Core)
