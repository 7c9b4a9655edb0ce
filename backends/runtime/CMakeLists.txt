layerbench_add_library(runtime
    SOURCES
        executor/buffer_pool.cpp engine/cache_evictor.cpp executor/frozen_norm.cpp rewriting/fusion.cpp
        service/graph_service.cpp engine/host_engine.cpp executor/plan.cpp executor/plan_data.cpp
        rewriting/rewriting.cpp service/serve.cpp rewriting/slicing.cpp engine/system.cpp executor/trainer.cpp
        engine/transfer.cpp executor/work_shares.cpp rewriting/examples.cpp service/requested_graph.cpp
        executor/plan_pieces.cpp executor/profiler.cpp
    PUBLIC layerbench_protocol Threads::Threads)
