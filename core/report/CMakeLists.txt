layerbench_optimise_lightly()
layerbench_add_library(report
    SOURCES
        anonymity.cpp breakdown.cpp columns.cpp coverage.cpp curves.cpp efficiency.cpp fields.cpp files.cpp filter.cpp
        flat_csv.cpp free_texts.cpp labels.cpp origins.cpp printing.cpp report.cpp report_csv.cpp report_json.cpp
        result.cpp result_json.cpp sheet.cpp sources.cpp swept_layers.cpp swept_values.cpp table.cpp tally.cpp
        training_figures.cpp verdict_text.cpp verdicts.cpp warnings.cpp
    PUBLIC layerbench_check layerbench_stats Qt6::Core)
