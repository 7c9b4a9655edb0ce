#!/usr/bin/env bash
# Fuzzes from each folder of seeds, or from those named, two at a time: tests/fuzz/run.sh BUILD SECONDS [TARGETS]
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
build=$1
seconds=$2
shift 2
(($#)) || set -- "$here"/seeds/*

fuzz() {
    local target=$1 program=$build/tests/bin/$1_fuzzer work=$build/findings/$1 status=0
    [[ -x $program ]] || program=$build/tests/bin/import_fuzzer
    mkdir -p "$work/corpus"
    nice -n 19 "$program" "$work/corpus" "$here/seeds/$target" "-max_total_time=$seconds" -timeout=20 -max_len=8192 \
        "-dict=$here/words.dict" "-artifact_prefix=$work/" >"$work/log" 2>&1 || status=$?
    if ((status == 0)); then
        echo "$target: $(grep '^Done' "$work/log")"
    else
        echo "$target: FAILED, see $work/log"
        return 1
    fi
}

export -f fuzz
export here build seconds
# shellcheck disable=SC2016
printf '%s\n' "${@##*/}" | xargs -d '\n' -n 1 -P 2 bash -c 'fuzz "$1"' fuzz
