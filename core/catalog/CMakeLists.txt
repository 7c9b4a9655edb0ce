layerbench_add_library(catalog
    SOURCES
        arguments.cpp case.cpp case_syntax.cpp catalog.cpp parameters.cpp suite.cpp value.cpp
        layers/activation.cpp layers/attention.cpp layers/convolution.cpp layers/core.cpp layers/normalization.cpp
        layers/pooling.cpp layers/recurrent.cpp layers/shared_lowering.cpp layers/tensor_operations.cpp
    PUBLIC layerbench_graph)
