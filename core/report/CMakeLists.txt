layerbench_optimise_lightly()
layerbench_add_library(report
    SOURCES
        columns.cpp efficiency.cpp files.cpp filter.cpp labels.cpp printing.cpp report.cpp report_json.cpp result_json.cpp table.cpp
        verdict_text.cpp verdicts.cpp warnings.cpp
    PUBLIC layerbench_protocol layerbench_stats Qt6::Core)
