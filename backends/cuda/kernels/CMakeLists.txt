add_library(layerbench_cuda_kernels OBJECT launch.cu)
layerbench_apply_options(layerbench_cuda_kernels)

# Machine code serves all cards of its major version, and the driver compiles the PTX for any that are not listed.
# The slow half of compiling is done twice: for 7.5, and for 8.0, from which on the hardware rounds to bf16.
set(architectures 75 80 90)
if(CUDAToolkit_VERSION VERSION_GREATER_EQUAL 12.8)
    list(APPEND architectures 100 120)
endif()
set(LAYERBENCH_CUDA_MACHINE_CODE "${architectures}" CACHE STRING "The GPUs that the CUDA worker has machine code for")
set(codes_75 compute_75)
set(codes_80 compute_80)
foreach(architecture IN LISTS LAYERBENCH_CUDA_MACHINE_CODE)
    if(architecture LESS 80)
        string(APPEND codes_75 ,sm_${architecture})
    else()
        string(APPEND codes_80 ,sm_${architecture})
    endif()
endforeach()
set_target_properties(layerbench_cuda_kernels PROPERTIES CUDA_ARCHITECTURES OFF)
target_compile_options(layerbench_cuda_kernels PRIVATE
    --generate-code=arch=compute_75,code=[${codes_75}] --generate-code=arch=compute_80,code=[${codes_80}]
    --threads=2 -Xfatbin=-compress-all --expt-relaxed-constexpr -Xcompiler=-Wall,-Wextra)
