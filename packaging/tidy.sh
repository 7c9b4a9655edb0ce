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
flags=(-Wno-unknown-warning-option "--gcc-install-dir=$(dirname "$("$compiler" -print-libgcc-file-name)")")
# CMake leaves out the folders that the compiler searches by itself, and conda's searches its environment.
flags+=("-idirafter$(dirname "$compiler")/../include")
sysroot=$("$compiler" -print-sysroot)
[[ -z $sysroot ]] || flags+=("--sysroot=$sysroot")
arguments=(--quiet -p "$build" --config-file "$root/.clang-tidy" "${flags[@]/#/--extra-arg=}")

# Checks the files named on stdin. Its arguments go to the compiler.
check() {
    xargs -r -d '\n' -n 1 -P "$(nproc)" clang-tidy "${arguments[@]}" "${@/#/--extra-arg=}"
}

# A precompiled header needs the same options in every file. Those that use Qt have them, unless they use OpenMP.
with_qt=$(awk -F '"' '$2 == "command" { qt = /-DQT_CORE_LIB/ && !/-fopenmp/ } $2 == "file" && qt { print $4 }' "$build/compile_commands.json")
preamble=$build/tidy_preamble.pch
qt_headers=$(sed -n '\|/QtCore |{s|.*-isystem \([^ ]*\)/QtCore .*|\1|p;q}' "$build/compile_commands.json")
clang --no-default-config "${flags[@]}" -std=c++20 -fPIC -fpch-instantiate-templates -DQT_NO_DEBUG -isystem "$qt_headers" \
    -x c++-header "$root/packaging/tidy_preamble.h" -o "$preamble"

status=0
chosen=$(files "$@" | sort -u | sed '/\.cu$/d')
{ grep -xF "$with_qt" <<<"$chosen" || true; } | check -include-pch "$preamble" -O0 -fPIC || status=$?
{ grep -vxF -e "$with_qt" -e "" <<<"$chosen" || true; } | check || status=$?

# clang cannot read nvcc's command lines, so CUDA files get one of their own.
toolkit=$(sed -n 's/^LAYERBENCH_CUDA_TOOLKIT:[A-Z]*=//p' "$build/CMakeCache.txt")
files "$@" | sed '/\.cu$/!d' | xargs -r -d '\n' -I FILE clang-tidy "${arguments[@]}" FILE -- \
    -x cuda -std=c++20 --cuda-host-only "--cuda-path=$toolkit" "-I$root" -isystem "$toolkit/include/cccl" || status=$?
exit "$status"
