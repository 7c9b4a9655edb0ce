layerbench_add_library(protocol SOURCES failure.cpp PUBLIC layerbench_graph)
