#!/usr/bin/env bash
# `cmake --install` gives a tree that works after it has moved: install_test.sh CMAKE BUILD BACKENDS
set -euo pipefail

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
"$1" --install "$2" --prefix "$folder/first" >/dev/null
mv "$folder/first" "$folder/with space"
"$(dirname "${BASH_SOURCE[0]}")/try_installed.sh" "$folder/with space/bin/layerbench" "$3"

if [[ -x $2/keras/bin/python ]]; then
    "$folder/with space/bin/layerbench" run --case 'Dense(4)@2x3' --python "$2/keras" --backends torch --check-only
fi
