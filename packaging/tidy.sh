#!/usr/bin/env bash
# Runs clang-tidy on FILES, or on every source file of a build: packaging/tidy.sh BUILD [FILES]
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$1
shift

files() {
    if (($#)); then
        printf '%s\n' "$@"
    else
        sed -n 's/^ *"file": "\(.*\.\(cpp\|cu\)\)",\{0,1\}$/\1/p' "$build/compile_commands.json" | grep -vF "$build/" | sort -u
    fi
}

# clang-tidy has to read the standard library that the build's compiler uses.
compiler=$(sed -n 's/^CMAKE_CXX_COMPILER:[A-Z]*=//p' "$build/CMakeCache.txt")
arguments=(--quiet -p "$build" --config-file "$root/.clang-tidy" --extra-arg=-Wno-unknown-warning-option
    "--extra-arg=--gcc-install-dir=$(dirname "$("$compiler" -print-libgcc-file-name)")")
# CMake leaves out the folders that the compiler searches by itself, and conda's searches its environment.
arguments+=("--extra-arg=-idirafter$(dirname "$compiler")/../include")
sysroot=$("$compiler" -print-sysroot)
[[ -z $sysroot ]] || arguments+=("--extra-arg=--sysroot=$sysroot")

status=0
files "$@" | sed '/\.cu$/d' | xargs -r -d '\n' -n 1 -P "$(nproc)" clang-tidy "${arguments[@]}" || status=$?

# clang cannot read nvcc's command lines, so CUDA files get one of their own.
nvcc=$(sed -n 's/^CMAKE_CUDA_COMPILER:[A-Z]*=//p' "$build/CMakeCache.txt")
files "$@" | sed '/\.cu$/!d' | xargs -r -d '\n' -I FILE clang-tidy "${arguments[@]}" FILE -- \
    -x cuda -std=c++20 --cuda-host-only "--cuda-path=${nvcc%/bin/*}" "-I$root" || status=$?
exit "$status"
