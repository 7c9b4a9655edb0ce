layerbench_add_worker(roofs SOURCES loops.cpp main.cpp)
# The loops measure the processor, so they are optimised in every kind of build.
set_source_files_properties(loops.cpp PROPERTIES COMPILE_OPTIONS "-O3;-ffp-contract=fast")
