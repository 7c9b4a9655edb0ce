layerbench_optimise_lightly()
layerbench_add_library(check
    SOURCES checking.cpp draw_statistics.cpp draws.cpp own_draws.cpp peers.cpp preparation.cpp
    PUBLIC layerbench_catalog layerbench_protocol)
