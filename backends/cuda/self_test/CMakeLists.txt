layerbench_optimise_lightly()
layerbench_add_library(cuda_self_test
    SOURCES bare_loops.cpp child_worker.cpp self_test.cpp
    PUBLIC layerbench_conformance layerbench_cuda layerbench_stats)
target_compile_definitions(layerbench_cuda_self_test PRIVATE LAYERBENCH_VERSION="${PROJECT_VERSION}")
