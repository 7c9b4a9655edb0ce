# Defines the target layerbench_cudnn if cuDNN 9 is found: under CUDNN_ROOT, in the toolkit, in the system's folders, or
# else in NVIDIA's Python wheel, which has no libcudnn.so and is often the only one on a machine.

function(layerbench_find_cudnn_in)
    find_path(LAYERBENCH_CUDNN_INCLUDE cudnn_graph.h HINTS ${ARGN} PATH_SUFFIXES include)
    find_library(LAYERBENCH_CUDNN_LIBRARY libcudnn.so.9 HINTS ${ARGN} PATH_SUFFIXES lib lib64)
endfunction()

layerbench_find_cudnn_in(${CUDNN_ROOT} $ENV{CUDNN_ROOT} ${CUDAToolkit_INCLUDE_DIRS} ${CUDAToolkit_LIBRARY_DIR})
if(NOT LAYERBENCH_CUDNN_INCLUDE OR NOT LAYERBENCH_CUDNN_LIBRARY)
    # Headers and library must be of one version, and each Python on PATH is asked, since the first may be a toolchain's.
    unset(LAYERBENCH_CUDNN_INCLUDE CACHE)
    unset(LAYERBENCH_CUDNN_LIBRARY CACHE)
    cmake_path(CONVERT "$ENV{PATH}" TO_CMAKE_PATH_LIST folders)
    foreach(folder IN LISTS folders)
        execute_process(COMMAND ${folder}/python3 -c "import nvidia.cudnn as wheel; print(list(wheel.__path__)[0])"
            OUTPUT_VARIABLE wheel OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
        if(wheel)
            layerbench_find_cudnn_in(${wheel})
        endif()
    endforeach()
endif()

if(LAYERBENCH_CUDNN_INCLUDE AND LAYERBENCH_CUDNN_LIBRARY)
    add_library(layerbench_cudnn SHARED IMPORTED GLOBAL)
    set_target_properties(layerbench_cudnn PROPERTIES
        IMPORTED_LOCATION ${LAYERBENCH_CUDNN_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${LAYERBENCH_CUDNN_INCLUDE})
endif()
