layerbench_optimise_lightly()
layerbench_add_library(conformance
    SOURCES case_samples.cpp conformance.cpp random_cases.cpp
    PUBLIC layerbench_check layerbench_reference)
