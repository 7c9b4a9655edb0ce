layerbench_add_library(protocol SOURCES answer.cpp case_data.cpp codec.cpp failure.cpp PUBLIC layerbench_graph)
