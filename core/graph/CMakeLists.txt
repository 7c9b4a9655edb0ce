layerbench_add_library(graph PUBLIC layerbench_text)

# A fused multiply-add would make the seeded data differ between machines.
set_source_files_properties(seeded_data.cpp weight_scales.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
