layerbench_add_library(export SOURCES export.cpp html_report.cpp method_text.cpp PUBLIC layerbench_charts layerbench_compare)
