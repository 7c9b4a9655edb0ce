layerbench_add_library(models MOC
    SOURCES details.cpp document.cpp layer_model.cpp preferences.cpp results_model.cpp runner.cpp
    PUBLIC layerbench_run)
