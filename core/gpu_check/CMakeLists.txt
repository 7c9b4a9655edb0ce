layerbench_optimise_lightly()
layerbench_add_library(gpu_check PUBLIC layerbench_run PRIVATE LibArchive::LibArchive)
target_compile_definitions(layerbench_gpu_check PRIVATE LAYERBENCH_VERSION="${PROJECT_VERSION}")
