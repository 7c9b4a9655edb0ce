add_compile_definitions(SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

layerbench_add_test(languages
    LIBRARIES layerbench_application layerbench_export layerbench_import layerbench_test_support DEPENDS layerbench)
target_compile_definitions(languages_test PRIVATE LUPDATE="$<TARGET_FILE:Qt6::lupdate>")
layerbench_add_test(structure SHARED)
layerbench_add_test(manual LIBRARIES layerbench_report layerbench_test_support DEPENDS layerbench)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    layerbench_add_launcher(launcher)
    layerbench_add_test(launcher LIBRARIES layerbench_report layerbench_test_support DEPENDS launcher)
endif()

set(backends eigen)
if(TARGET layerbench-worker-onednn)
    set(backends onednn,eigen)
endif()
if(TARGET layerbench-worker-eigen)
    add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR} ${backends})
    set_tests_properties(install PROPERTIES ENVIRONMENT "${sanitizer_environment}")
endif()
