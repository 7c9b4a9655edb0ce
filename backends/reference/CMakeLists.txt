layerbench_add_library(reference
    SOURCES
        attention.cpp elementwise.cpp evaluation.cpp gather.cpp judge.cpp long_sums.cpp matrix.cpp movement.cpp
        noise.cpp normalization.cpp optimizer.cpp products.cpp recurrent.cpp reference_service.cpp rounding.cpp
        scalar_functions.cpp sequence.cpp sliding_window.cpp
    PUBLIC layerbench_runtime)

layerbench_add_worker(reference SOURCES main.cpp LIBRARIES layerbench_reference)
