layerbench_optimise_lightly()
layerbench_add_library(compare
    SOURCES comparison_json.cpp comparison_text.cpp differences.cpp matching.cpp
    PUBLIC layerbench_report)
