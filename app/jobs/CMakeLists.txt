layerbench_add_library(jobs PUBLIC Qt6::Core)
