# Without OpenMP the workers that need this library are left out too, and say so.
find_package(OpenMP QUIET COMPONENTS CXX)
if(NOT OpenMP_CXX_FOUND)
    return()
endif()

foreach(level IN LISTS LAYERBENCH_LEVELS)
    layerbench_use_level(${level})
    layerbench_add_library(loops${suffix} SOURCES noise.cpp random.cpp rotation.cpp update.cpp
        PUBLIC layerbench_runtime OpenMP::OpenMP_CXX)
    # A loop does not vectorise while its square root may set errno, or its comparisons may trap.
    target_compile_options(layerbench_loops${suffix} PRIVATE
        -fno-math-errno -fno-trapping-math -ffp-contract=fast ${level_flags})
endforeach()
