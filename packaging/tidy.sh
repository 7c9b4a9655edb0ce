#!/usr/bin/env bash
# Runs clang-tidy on FILES, or on every source file of a build: packaging/tidy.sh BUILD [FILES]
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$1
shift

compiled=$(sed -n 's/^ *"file": "\(.*\.\(cpp\|cxx\|cu\)\)",\{0,1\}$/\1/p' "$build/compile_commands.json")
# Of what the build generates, only the batches of a unity build hold our code.
compiled=$(grep -vF "$build/" <<<"$compiled" && grep -F /Unity/ <<<"$compiled" || true)

# What the compiler is given: a file itself, or the batch of a unity build that includes it.
files() {
    (($#)) || echo "$compiled"
    local file
    for file in "$@"; do
        file=$(realpath "$file")
        grep '\.cxx$' <<<"$compiled" | xargs -r -d '\n' grep -lF "\"$file\"" || echo "$file"
    done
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
files "$@" | sort -u | sed '/\.cu$/d' | xargs -r -d '\n' -n 1 -P "$(nproc)" clang-tidy "${arguments[@]}" || status=$?

# clang cannot read nvcc's command lines, so CUDA files get one of their own.
toolkit=$(sed -n 's/^LAYERBENCH_CUDA_TOOLKIT:[A-Z]*=//p' "$build/CMakeCache.txt")
files "$@" | sed '/\.cu$/!d' | xargs -r -d '\n' -I FILE clang-tidy "${arguments[@]}" FILE -- \
    -x cuda -std=c++20 --cuda-host-only "--cuda-path=$toolkit" "-I$root" -isystem "$toolkit/include/cccl" || status=$?
exit "$status"
