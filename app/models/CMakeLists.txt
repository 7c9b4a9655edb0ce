layerbench_add_library(models MOC
    SOURCES
        coverage_model.cpp details.cpp document.cpp layer_model.cpp opener.cpp preferences.cpp results_model.cpp
        runner.cpp sheet_model.cpp shown_results.cpp worker_search.cpp workspace.cpp
    PUBLIC layerbench_import layerbench_artifacts)
