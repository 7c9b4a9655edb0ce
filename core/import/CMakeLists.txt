layerbench_optimise_lightly()
layerbench_add_library(import
    SOURCES
        burnbench.cpp documents.cpp formats.cpp google_benchmark.cpp hyperfine.cpp keras.cpp nvbench.cpp opening.cpp
        pytest_benchmark.cpp records.cpp scanner.cpp tfp.cpp
    PUBLIC layerbench_report
    PRIVATE layerbench_run)
