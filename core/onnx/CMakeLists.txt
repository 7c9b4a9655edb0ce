# Only the ONNX Runtime worker links this, so a model file can never crash the program.
find_package(Protobuf CONFIG QUIET)
find_package(ONNX CONFIG QUIET)
if(NOT ONNX_FOUND OR NOT Protobuf_FOUND)
    return()
endif()

layerbench_add_library(onnx PUBLIC layerbench_protocol ONNX::onnx ONNX::onnx_proto protobuf::libprotobuf)
