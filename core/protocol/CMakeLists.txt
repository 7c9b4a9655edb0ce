layerbench_add_library(protocol SOURCES answer.cpp codec.cpp failure.cpp PUBLIC layerbench_graph)
