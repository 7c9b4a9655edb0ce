layerbench_add_library(runtime
    SOURCES
        buffer_pool.cpp cache_evictor.cpp frozen_norm.cpp fusion.cpp graph_service.cpp host_engine.cpp plan.cpp
        plan_data.cpp rewriting.cpp serve.cpp slicing.cpp system.cpp trainer.cpp transfer.cpp work_shares.cpp
    PUBLIC layerbench_catalog layerbench_protocol Threads::Threads)
