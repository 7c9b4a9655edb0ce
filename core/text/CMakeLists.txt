layerbench_add_library(text SOURCES message.cpp names.cpp strings.cpp)
