layerbench_optimise_lightly()
layerbench_add_library(compare
    SOURCES comparison_json.cpp comparison_text.cpp differences.cpp gate.cpp gate_text.cpp matching.cpp repetitions.cpp
    PUBLIC layerbench_report)
