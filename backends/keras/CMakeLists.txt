# Nothing is compiled, and building needs no Python: the script and its package are copied beside the other workers.
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} layerbench_keras/*.py)
foreach(module IN LISTS modules)
    configure_file(${module} ${PROJECT_BINARY_DIR}/share/layerbench/${module} COPYONLY)
endforeach()
configure_file(worker.py ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/layerbench-worker-keras COPYONLY)

install(FILES ${modules} DESTINATION share/layerbench/layerbench_keras)
install(PROGRAMS worker.py DESTINATION bin RENAME layerbench-worker-keras)
