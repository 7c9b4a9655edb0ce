layerbench_add_library(graph
    SOURCES
        cost.cpp data_type.cpp graph_builder.cpp npy.cpp op_geometry.cpp seeded_data.cpp shape.cpp shape_inference.cpp slice_size.cpp
        weight_scales.cpp
    PUBLIC layerbench_text)

# A fused multiply-add would make the seeded data differ between machines.
set_source_files_properties(seeded_data.cpp weight_scales.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
