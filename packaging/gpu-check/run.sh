#!/usr/bin/env bash
# Checks LayerBench on this machine's GPU within nine minutes: run.sh OUTDIR [OPTIONS]
# The options are those of `bin/layerbench gpu-check --help`, such as --parts race. It needs no network.
set -euo pipefail

if [[ $# == 0 || $1 == -* ]]; then
    echo "Usage: run.sh OUTDIR [--parts layers,cases,race,bare,sanitizer] [OPTIONS of layerbench gpu-check]" >&2
    exit 2
fi
export PATH=${PATH:-/usr/local/bin:/usr/bin:/bin}
kit=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
python=$(type -P python3 || true)

# Workers keep their caches and compiled code here, so nothing stays behind on the machine.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CACHE_HOME=$scratch KERAS_HOME=$scratch/keras CUDA_CACHE_PATH=$scratch/cuda TRITON_HOME=$scratch

# NVIDIA's libraries may lie only in Python's wheels, or in a toolkit that the loader does not know.
library_folders() {
    [[ -z $python ]] || "$python" -c '
import glob, os, sys
for folder in sys.path:
    print(*sorted(glob.glob(os.path.join(glob.escape(folder), "nvidia", "*", "lib"))), sep="\n")'
    local root nvcc
    nvcc=$(type -P nvcc || true)
    for root in "${CUDNN_ROOT:-}" "${CUDA_HOME:-}" "${CONDA_PREFIX:-}" "${nvcc%/bin/nvcc}" /usr/local/cuda* /usr/local/nvidia; do
        [[ -z $root ]] || printf '%s\n' "$root/lib64" "$root/lib"
    done
}

# A folder is added only if it is the first to have one of them. So the frameworks keep the libraries of their wheels.
mapfile -t folders < <(library_folders)
while read -r library; do
    for folder in "${folders[@]}"; do
        [[ -e $folder/$library ]] || continue
        [[ :${LD_LIBRARY_PATH:-}: == *":$folder:"* ]] || export LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$folder
        break
    done
done <"$kit/nvidia-libraries.txt"

# Keras and what it imports are taken from the kit only where this Python lacks them.
for package in "$kit"/python/*; do
    if [[ -n $python ]] && ! "$python" -c '
import importlib.util, sys
sys.path.pop(0)  # the current folder, which the workers do not search
sys.exit(not importlib.util.find_spec(sys.argv[1]))' "${package##*/}"; then
        export PYTHONPATH=${PYTHONPATH:+$PYTHONPATH:}$package LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$package
    fi
done

"$kit/bin/layerbench" gpu-check --folder "$@"
