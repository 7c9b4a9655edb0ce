find_package(Protobuf CONFIG QUIET)
find_package(ONNX CONFIG QUIET)
find_path(ONNXRUNTIME_INCLUDE_FOLDER onnxruntime_cxx_api.h PATH_SUFFIXES onnxruntime onnxruntime/core/session)
find_library(ONNXRUNTIME_LIBRARY onnxruntime)
if(NOT ONNX_FOUND OR NOT Protobuf_FOUND OR NOT ONNXRUNTIME_INCLUDE_FOLDER OR NOT ONNXRUNTIME_LIBRARY)
    message(STATUS "ONNX Runtime, ONNX or protobuf was not found: the onnxruntime backend is left out")
    return()
endif()

# Of this code, only the loop around the runtime's call is on the clock.
layerbench_optimise_lightly()
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
layerbench_add_library(onnxruntime SOURCES ${sources} PUBLIC layerbench_onnx layerbench_runtime PRIVATE ${CMAKE_DL_LIBS})
target_include_directories(layerbench_onnxruntime SYSTEM PRIVATE ${ONNXRUNTIME_INCLUDE_FOLDER})
layerbench_add_worker(onnxruntime SOURCES main.cpp LIBRARIES layerbench_onnxruntime)

# The library is opened at run time, so that the user can name another build. The linker thus adds no path for it.
cmake_path(GET ONNXRUNTIME_LIBRARY PARENT_PATH folder)
set_property(TARGET layerbench-worker-onnxruntime APPEND PROPERTY INSTALL_RPATH ${folder})
