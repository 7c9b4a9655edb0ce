layerbench_optimise_lightly()
layerbench_add_library(run
    SOURCES
        artifact_layout.cpp artifact_writer.cpp backends.cpp cache.cpp cadence.cpp command_text.cpp conditions.cpp
        continuation.cpp control.cpp entrants.cpp estimates.cpp examiner.cpp extra_rounds.cpp flagfile.cpp folders.cpp
        frameworks.cpp functions.cpp heat.cpp input_files.cpp journal.cpp memory_demand.cpp memory_estimate.cpp
        model_files.cpp plan.cpp processes.cpp python.cpp race.cpp referee.cpp replay.cpp retakes.cpp roofs.cpp
        scheduler.cpp scratch.cpp selection.cpp settling.cpp spelling.cpp stream_tail.cpp suites.cpp system_files.cpp
        terminal_keys.cpp topology.cpp turn_watch.cpp worker_pool.cpp worker_process.cpp workloads.cpp
    PUBLIC layerbench_catalog layerbench_report Qt6::Core Threads::Threads
    PRIVATE LibArchive::LibArchive)

list(JOIN LAYERBENCH_BACKENDS "," backends)
target_compile_definitions(layerbench_run PRIVATE LAYERBENCH_BACKENDS="${backends}" LAYERBENCH_VERSION="${PROJECT_VERSION}")
