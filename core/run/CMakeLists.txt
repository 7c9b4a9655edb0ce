layerbench_add_library(run
    SOURCES checking.cpp processes.cpp stream_tail.cpp worker_process.cpp
    PUBLIC layerbench_catalog layerbench_report Qt6::Core)
