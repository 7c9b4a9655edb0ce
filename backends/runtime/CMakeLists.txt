layerbench_add_library(runtime
    SOURCES cache_evictor.cpp fusion.cpp graph_service.cpp host_engine.cpp plan.cpp serve.cpp system.cpp transfer.cpp
    PUBLIC layerbench_catalog layerbench_protocol Threads::Threads)
