# Nothing is compiled, and building needs no Python: the script and its packages are copied beside the other workers.
foreach(package layerbench_worker layerbench_keras)
    file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${package}/*.py)
    foreach(module IN LISTS modules)
        configure_file(${module} ${PROJECT_BINARY_DIR}/share/layerbench/${module} COPYONLY)
    endforeach()
    install(FILES ${modules} DESTINATION share/layerbench/${package})
endforeach()

configure_file(keras_worker.py ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/layerbench-worker-keras COPYONLY)
install(PROGRAMS keras_worker.py DESTINATION bin RENAME layerbench-worker-keras)
