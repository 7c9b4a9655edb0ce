#!/usr/bin/env bash
# Packs the CUDA bundle, builds it in a folder of its own, and starts its worker: cuda_bundle_test.sh JSON_INCLUDE_FOLDER
set -euo pipefail

if [[ -z ${LAYERBENCH_FULL_TESTS:-} ]]; then
    echo "Slow: it runs with --full."
    exit 77
fi
folder=$(mktemp -d --suffix ' with a space')
trap 'rm -rf "$folder"' EXIT

archive=$("$(dirname "${BASH_SOURCE[0]}")/../../packaging/cuda-bundle/pack.sh" "$folder" "$1")
tar -C "$folder" --strip-components=1 -xf "$archive"
"$folder/build.sh"

status=0
output=$(CUDA_VISIBLE_DEVICES=-1 "$folder/layerbench-worker-cuda" --self-test) || status=$?
echo "$output"
[[ $status == 77 && $output == *'cudnn: 9.'*SKIPPED* ]]
