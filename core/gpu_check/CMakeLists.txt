layerbench_add_library(gpu_check PUBLIC layerbench_run PRIVATE LibArchive::LibArchive)
