layerbench_add_library(cli
    SOURCES
        artifacts_command.cpp chart_command.cpp command_line.cpp compare_command.cpp completions.cpp console.cpp
        coverage_command.cpp dispatch.cpp generate_command.cpp gpu_check_command.cpp help.cpp inputs.cpp
        list_command.cpp progress_line.cpp replay_command.cpp run_command.cpp run_files.cpp
        run_options.cpp selection_options.cpp show_command.cpp worker_options.cpp
    PUBLIC layerbench_artifacts
    PRIVATE layerbench_export layerbench_gpu_check layerbench_import)
