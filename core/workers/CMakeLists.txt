layerbench_optimise_lightly()
layerbench_add_library(workers PUBLIC layerbench_catalog layerbench_report)

list(JOIN LAYERBENCH_BACKENDS "," backends)
target_compile_definitions(layerbench_workers PRIVATE LAYERBENCH_BACKENDS="${backends}")
