# Nothing is compiled, and building needs no Python: the scripts and their packages are copied beside the other workers.
foreach(package layerbench_worker layerbench_keras layerbench_pytorch)
    file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${package}/*.py)
    foreach(module IN LISTS modules)
        configure_file(${module} ${PROJECT_BINARY_DIR}/share/layerbench/${module} COPYONLY)
        cmake_path(GET module PARENT_PATH folder)
        install(FILES ${module} DESTINATION share/layerbench/${folder})
    endforeach()
endforeach()

foreach(worker keras pytorch)
    configure_file(${worker}_worker.py ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/layerbench-worker-${worker} COPYONLY)
    install(PROGRAMS ${worker}_worker.py DESTINATION bin RENAME layerbench-worker-${worker})
endforeach()
