add_library(layerbench_cuda_kernels OBJECT launch.cu)
layerbench_apply_options(layerbench_cuda_kernels)

# The kernels need nothing newer than 7.5, so one PTX serves all cards, and the slow half of compiling is done once.
# Machine code serves all cards of its major version. The driver compiles the PTX for any that are not listed.
set(architectures 75 80 90)
if(CUDAToolkit_VERSION VERSION_GREATER_EQUAL 12.8)
    list(APPEND architectures 100 120)
endif()
set(LAYERBENCH_CUDA_MACHINE_CODE "${architectures}" CACHE STRING "The GPUs that the CUDA worker has machine code for")
list(TRANSFORM LAYERBENCH_CUDA_MACHINE_CODE PREPEND sm_ OUTPUT_VARIABLE codes)
list(JOIN codes "," codes)
set_target_properties(layerbench_cuda_kernels PROPERTIES CUDA_ARCHITECTURES OFF)
target_compile_options(layerbench_cuda_kernels PRIVATE
    -arch=compute_75 -code=${codes},compute_75 --expt-relaxed-constexpr -Xcompiler=-Wall,-Wextra)
