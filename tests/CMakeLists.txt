find_package(Qt6 REQUIRED COMPONENTS Test)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_custom_target(tests)
add_custom_target(benchmarks)

if(LAYERBENCH_SANITIZE)
    # Tests crash workers, exhaust their memory and preload libraries on purpose.
    set(sanitizer_environment
        ASAN_OPTIONS=handle_segv=0:allocator_may_return_null=1:verify_asan_link_order=0:quarantine_size_mb=32
        LSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/support/leaks.txt:print_suppressions=0)
endif()

# A Qt Test program, built from NAME_test.cpp. It needs no display and keeps out of the user's settings and caches.
# It has the machine to itself, unless it is SHARED: that suits one which times nothing and keeps one core busy.
# With PARTS it runs once for each, and is told which in LAYERBENCH_TEST_PART.
function(layerbench_add_test name)
    cmake_parse_arguments(ARG "SHARED" "" "LIBRARIES;DEPENDS;PARTS" ${ARGN})
    add_executable(${name}_test ${name}_test.cpp)
    target_link_libraries(${name}_test PRIVATE Qt6::Test ${ARG_LIBRARIES})
    set_target_properties(${name}_test PROPERTIES AUTOMOC ON)
    layerbench_apply_options(${name}_test)
    target_compile_options(${name}_test PRIVATE -O0) # halves the time to build the tests
    add_dependencies(tests ${name}_test)
    foreach(program ${ARG_DEPENDS})
        add_dependencies(${name}_test ${program})
    endforeach()
    set(home ${PROJECT_BINARY_DIR}/tests/home)
    set(environment QT_QPA_PLATFORM=offscreen QTEST_FUNCTION_TIMEOUT=3000000 LC_ALL=C.UTF-8 LANGUAGE=)
    list(APPEND environment ${sanitizer_environment} XDG_CACHE_HOME=${home} XDG_CONFIG_HOME=${home} XDG_DATA_HOME=${home})
    set(tests ${name})
    if(ARG_PARTS)
        list(TRANSFORM ARG_PARTS PREPEND ${name}_ OUTPUT_VARIABLE tests)
    endif()
    foreach(test part IN ZIP_LISTS tests ARG_PARTS)
        add_test(NAME ${test} COMMAND ${name}_test)
        set_tests_properties(${test} PROPERTIES
            TIMEOUT 3000
            SKIP_RETURN_CODE 77
            RUN_SERIAL $<NOT:$<BOOL:${ARG_SHARED}>>
            ENVIRONMENT "${environment};LAYERBENCH_TEST_PART=${part}")
    endforeach()
endfunction()

add_subdirectory(support)
add_subdirectory(backends)
add_subdirectory(core)
add_subdirectory(charts)
add_subdirectory(report)
add_subdirectory(run)
add_subdirectory(import)
add_subdirectory(compare)
add_subdirectory(history)
add_subdirectory(app)
add_subdirectory(keras)
add_subdirectory(onnx)
add_subdirectory(pytorch)
add_subdirectory(language)
add_subdirectory(remote)
add_subdirectory(packaging)
add_subdirectory(released)
add_subdirectory(benchmarks)
if(LAYERBENCH_FUZZ)
    add_subdirectory(fuzz)
endif()
