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
        sed -n 's/^ *"file": "\(.*\.cpp\)",\{0,1\}$/\1/p' "$build/compile_commands.json" | grep -vF "$build/" | sort -u
    fi
}

# clang-tidy has to read the standard library that the build's compiler uses.
compiler=$(sed -n 's/^CMAKE_CXX_COMPILER:[A-Z]*=//p' "$build/CMakeCache.txt")
arguments=(--quiet -p "$build" --config-file "$root/.clang-tidy" --extra-arg=-Wno-unknown-warning-option
    "--extra-arg=--gcc-install-dir=$(dirname "$("$compiler" -print-libgcc-file-name)")")
sysroot=$("$compiler" -print-sysroot)
[[ -z $sysroot ]] || arguments+=("--extra-arg=--sysroot=$sysroot")

files "$@" | xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy "${arguments[@]}"
