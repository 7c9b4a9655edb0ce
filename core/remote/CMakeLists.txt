layerbench_add_library(remote PUBLIC layerbench_run)
qt_add_resources(layerbench_remote scripts PREFIX /remote FILES allocate.sh install.sh)
target_compile_definitions(layerbench_remote PRIVATE IS_NATIVE_BUILD=$<STREQUAL:${LAYERBENCH_LEVELS},native>)
