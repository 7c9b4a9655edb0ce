# The instruction levels that the CPU workers are compiled for. A library that picks its kernels at run time needs
# none of this, but Eigen and our own loops get only the instructions that the compiler may use.

if(NOT LAYERBENCH_PORTABLE)
    set(LAYERBENCH_LEVELS native)
elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    set(LAYERBENCH_LEVELS x86-64-v2 x86-64-v3 x86-64-v4)
else()
    set(LAYERBENCH_LEVELS default)
endif()

# Sets `suffix` for the names of a level's targets, `level_flags` for the compiler, and `level_name` for results.
function(layerbench_use_level level)
    set(suffix "")
    set(level_name "")
    set(level_flags -march=${level})
    if(level MATCHES "^x86-64")
        set(suffix -${level})
        set(level_name ${level})
    elseif(level STREQUAL default)
        set(level_flags "")
    endif()
    return(PROPAGATE suffix level_flags level_name)
endfunction()

function(layerbench_add_launcher target)
    add_executable(${target} ${PROJECT_SOURCE_DIR}/backends/launcher/main.cpp)
    layerbench_apply_options(${target})
endfunction()

# Where a worker has several levels, gives its plain name to the program that picks one.
function(layerbench_join_levels name)
    if(NOT TARGET layerbench-worker-${name})
        layerbench_add_launcher(layerbench-worker-${name})
        layerbench_ship_worker(layerbench-worker-${name})
    endif()
endfunction()
