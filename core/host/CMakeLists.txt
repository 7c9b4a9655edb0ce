layerbench_add_library(host PUBLIC layerbench_protocol Qt6::Core Threads::Threads)
