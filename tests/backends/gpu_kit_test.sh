#!/usr/bin/env bash
# Packs the GPU kit, and runs it elsewhere with an empty environment: gpu_kit_test.sh SIMULATED_WORKER
set -euo pipefail

if [[ -z ${LAYERBENCH_FULL_TESTS:-} ]] || [[ -z $(type -P micromamba mamba conda) ]]; then
    echo "Slow: it runs with --full, and needs micromamba, mamba or conda."
    exit 77
fi
folder=$(mktemp -d --suffix ' with a space')
trap 'rm -rf "$folder"' EXIT

archive=$("$(dirname "${BASH_SOURCE[0]}")/../../packaging/dev" gpu-check)
tar -C "$folder" --strip-components=1 -xf "$archive"

# expect STATUS PATTERNS -- VARIABLES_AND_COMMAND
expect() {
    local wanted=$1 patterns=() status=0 pattern
    for ((;;)); do
        shift
        [[ $1 != -- ]] || break
        patterns+=("$1")
    done
    env -i "${@:2}" || status=$?
    [[ $status == "$wanted" ]] || { echo "The exit status is $status, not $wanted." && exit 1; }
    for pattern in "${patterns[@]}"; do
        grep -qE "$pattern" "$folder/out/summary.txt" || { echo "The summary lacks: $pattern" && exit 1; }
    done
}

if ldd "$folder"/bin/layerbench{,-worker-reference} | grep '=>' | grep -vF "$folder/" | grep -vE 'lib(c|m|dl|rt|pthread|resolv)\.so'; then
    echo "These libraries are not in the kit."
    exit 1
fi
expect 77 '^SKIPPED' -- CUDA_VISIBLE_DEVICES=-1 "$folder/run.sh" "$folder/out"

cp "$1" "$folder/bin/layerbench-worker-cuda"
mkdir "$folder/tools"
printf '%s\n' '#!/bin/sh' 'shift 10' 'exec "$@"' >"$folder/tools/compute-sanitizer"
chmod +x "$folder/tools/compute-sanitizer"
expect 1 'Fault: Unary\(op=tanh\).*own kernel' '^layers: FAILED' '^cases: FAILED' '^race: FAILED' 'reported over bare' \
    'racecheck' '^sanitizer: FAILED' -- \
    SIMULATED_GPU=wrong "PATH=$folder/tools:/usr/bin:/bin" "$folder/run.sh" "$folder/out" --layers Dense,Unary \
    --shapes small --time-limit 120
"$folder/bin/layerbench" show "$folder/out/race.json" "$folder/out/layers.json" >/dev/null
