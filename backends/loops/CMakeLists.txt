# Without OpenMP the workers that need this library are left out too, and say so.
find_package(OpenMP QUIET COMPONENTS CXX)
if(NOT OpenMP_CXX_FOUND)
    return()
endif()

layerbench_add_library(loops SOURCES noise.cpp random.cpp rotation.cpp update.cpp
    PUBLIC layerbench_runtime OpenMP::OpenMP_CXX)

# A loop does not vectorise while its square root may set errno, or its comparisons may trap.
set(options -fno-math-errno -fno-trapping-math -ffp-contract=fast)
if(LAYERBENCH_NATIVE)
    list(APPEND options -march=native)
endif()
target_compile_options(layerbench_loops PRIVATE ${options})
