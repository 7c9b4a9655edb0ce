# Defines the target layerbench_cudnn if cuDNN 9 is found: under CUDNN_ROOT, in the toolkit, in the system's folders, or
# else in NVIDIA's Python wheel, which has no libcudnn.so and is often the only one on a machine.

set(roots ${CUDNN_ROOT} $ENV{CUDNN_ROOT} ${CUDAToolkit_LIBRARY_DIR}/.. ${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT}
    ${CMAKE_PREFIX_PATH} /usr/local /usr)
# Each Python on PATH is asked, since the first may be a toolchain's.
cmake_path(CONVERT "$ENV{PATH}" TO_CMAKE_PATH_LIST folders)
foreach(folder IN LISTS folders)
    execute_process(COMMAND ${folder}/python3 -c "import nvidia.cudnn as wheel; print(list(wheel.__path__)[0])"
        OUTPUT_VARIABLE wheel OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    list(APPEND roots ${wheel})
endforeach()

# Headers and library must be of one version, so both come from one root.
set(triplet ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu)
foreach(root IN LISTS roots)
    unset(cudnn_headers)
    unset(cudnn_library)
    find_path(cudnn_headers cudnn_graph.h PATHS ${root}/include ${root}/include/${triplet} NO_DEFAULT_PATH NO_CACHE)
    find_file(cudnn_library libcudnn.so.9 PATHS ${root}/lib ${root}/lib64 ${root}/lib/${triplet} NO_DEFAULT_PATH NO_CACHE)
    if(cudnn_headers AND cudnn_library)
        add_library(layerbench_cudnn SHARED IMPORTED GLOBAL)
        set_target_properties(layerbench_cudnn PROPERTIES
            IMPORTED_LOCATION ${cudnn_library} INTERFACE_INCLUDE_DIRECTORIES ${cudnn_headers})
        break()
    endif()
endforeach()
