#!/usr/bin/env bash
# Uses an installed LayerBench as a new user would, with an empty environment: try_installed.sh PROGRAM BACKENDS
set -euo pipefail

program=$1
backends=$2
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

layerbench() { env -i ${ASAN_OPTIONS:+"ASAN_OPTIONS=$ASAN_OPTIONS" "LSAN_OPTIONS=${LSAN_OPTIONS:-}"} "$program" "$@"; }
fail() {
    echo "$program: $1" >&2
    exit 1
}

layerbench run --case 'Dense(64)@8x64' --backends "$backends" --effort quick --output r.json --format csv >r.csv
for backend in ${backends//,/ }; do
    grep -q ",$backend,.*,ok,.*,passed," r.csv || fail "$backend has no checked result"
done

layerbench chart r.json --kind bar --title 'First chart' --output chart.svg 2>chart.log || fail "$(<chart.log)"
if grep -i fontconfig chart.log; then fail "fontconfig complains when there is no home"; fi
grep -q '>First chart<' chart.svg || fail "the chart has no title"

status=0
timeout 3 env -i QT_QPA_PLATFORM=offscreen "$program" r.json || status=$?
((status == 124)) || fail "the window ended with status $status"

share=$(dirname "$(realpath "$program")")/../share
for file in applications/layerbench.desktop icons/hicolor/scalable/apps/layerbench.svg man/man1/layerbench.1 \
    bash-completion/completions/layerbench layerbench/layerbench_worker/service.py \
    layerbench/layerbench_keras/backend.py layerbench/layerbench_pytorch/backend.py doc/layerbench/LICENSE; do
    [[ -s $share/$file ]] || fail "share/$file is missing"
done

# What is installed must also be fit to be sent. The other machine is a shell of our own, with an empty cache.
# shellcheck disable=SC2016
XDG_CACHE_HOME=$PWD/elsewhere LAYERBENCH_SSH='for last; do :; done; sh -c "$last" #' \
    "$program" run --host elsewhere --case 'Dense(4)@2x3' --backends "$backends" --check-only
echo "$program works"
