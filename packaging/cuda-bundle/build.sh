#!/usr/bin/env bash
# Builds ./layerbench-worker-cuda with only the CUDA toolkit, cuDNN 9 and a C++20 compiler.
# CUDACXX, CXX and CUDNN_ROOT name them where they are not found. ARCHITECTURE, such as 90, adds machine code for one
# kind of card, by default the first that nvidia-smi shows. For any other, the driver compiles the kernels when they start.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

compiler=${CXX:-g++}
nvcc=${CUDACXX:-$(type -P nvcc || echo /usr/local/cuda/bin/nvcc)}
if ! settings=$("$nvcc" --dryrun -c backends/cuda/kernels/launch.cu 2>&1); then
    printf '%s\n' "$settings" "nvcc does not run. Set CUDACXX to its path." >&2
    exit 1
fi
# nvcc can be a script outside the toolkit, so it is asked for its folder.
toolkit=$(sed -n 's/^#\$ TOP=//p' <<<"$settings")

wheel=$(python3 -c 'import nvidia.cudnn as wheel; print(list(wheel.__path__)[0])' 2>/dev/null || true)
triplet=$(uname -m)-linux-gnu
for root in ${CUDNN_ROOT:+"$CUDNN_ROOT"} "$toolkit" /usr ${wheel:+"$wheel"}; do
    header=$(ls "$root"/include{,/"$triplet"}/cudnn_graph.h 2>/dev/null || true)
    library=$(ls "$root"/{lib,lib64,lib/"$triplet"}/libcudnn.so.9 2>/dev/null || true)
    [[ -z $header || -z $library ]] || break
done
if [[ -z $header || -z $library ]]; then
    echo "cuDNN 9 was not found. Set CUDNN_ROOT to the folder that holds its include and lib." >&2
    exit 1
fi
headers=$(dirname "${header%%$'\n'*}")
libraries=$(dirname "${library%%$'\n'*}")
# These headers must outrank any other cuDNN's, but naming a system folder early breaks the standard library's.
includes=(-isystem "$toolkit/include")
[[ $root == /usr ]] || includes=(-isystem "$headers" "${includes[@]}")

# cuBLASLt too may lie only in a wheel beside cuDNN's, which has its headers but no plain .so.
major=$("$nvcc" --version | sed -n 's/.*release \([0-9]*\).*/\1/p')
blas=$toolkit
for root in ${wheel:+"$wheel/../cu$major" "$wheel/../cublas"}; do
    [[ -e $blas/include/cublasLt.h || ! -e $root/lib/libcublasLt.so.$major ]] || blas=$root
done
includes+=(-idirafter "$blas/include")

architecture=${ARCHITECTURE:-$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null | sed -n '1s/^\([0-9]*\)\.\([0-9]\)$/\1\2/p' || true)}
if [[ -n $architecture ]] && ! grep -qx "sm_$architecture" <<<"$("$nvcc" --list-gpu-code)"; then
    echo "This nvcc has no machine code for compute capability $architecture, so the driver will compile the kernels." >&2
    architecture=
fi
# From 8.0 on, the hardware rounds to bf16.
virtual=compute_80
[[ -z $architecture ]] || ((architecture >= 80)) || virtual=compute_75
"$nvcc" -ccbin "$compiler" -std=c++20 -O3 -I. --expt-relaxed-constexpr --threads 2 \
    --generate-code=arch=compute_75,code=compute_75 --generate-code=arch=compute_80,code=compute_80 \
    ${architecture:+"--generate-code=arch=$virtual,code=sm_$architecture"} -c backends/cuda/kernels/launch.cu -o launch.o &
kernels=$!

# Without contraction, since a fused multiply-add would make the seeded data differ between machines.
find backends core -name '*.cpp' -print0 | xargs -0 -P "$(nproc)" -I FILE "$compiler" -std=c++20 -O2 -DNDEBUG \
    -ffp-contract=off -I. "${includes[@]}" "-DLAYERBENCH_VERSION=\"$(cat VERSION)\"" \
    -c FILE -o FILE.o
wait "$kernels"

mapfile -d '' objects < <(find . -name '*.o' -print0)
"$compiler" "${objects[@]}" -o layerbench-worker-cuda -L"$toolkit/lib64" -L"$toolkit/lib" -L"$libraries" \
    -L"$blas/lib" -Wl,--disable-new-dtags "-Wl,-rpath,$libraries:$toolkit/lib64:$toolkit/lib:$blas/lib" \
    -l:libcudnn.so.9 "-l:libcublasLt.so.$major" -lcudart -ldl -pthread
echo "Built. Now run: $PWD/layerbench-worker-cuda --self-test"
