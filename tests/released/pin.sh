#!/usr/bin/env bash
# Has a release save a small file of each kind, which released_test.cpp then holds every later version to:
# pin.sh CHECKOUT FOLDER. The checkout is built, and `packaging/dev keras` has run in it.
set -euo pipefail

checkout=$(realpath "$1")
mkdir "$2"
cd "$2"
PATH=$checkout/build/release/bin:$PATH
small=(--effort quick --threads 1 --backends "onednn,eigen")

cp "$checkout/examples/numpy_worker.py" worker.py
printf '%s\n' 'def double_inputs(size=4):' '    import numpy' '' '    return numpy.ones(size)' '' '' 'def double(x):' '    return x + x' >function.py
cat >net.json <<'JSON'
{"module": "keras", "class_name": "Sequential", "config": {"name": "net", "layers": [
  {"module": "keras.layers", "class_name": "InputLayer", "config": {"name": "x", "batch_shape": [null, 4]}},
  {"module": "keras.layers", "class_name": "Dense", "config": {"name": "wide", "units": 6, "activation": "relu"}},
  {"module": "keras.layers", "class_name": "Dense", "config": {"name": "head", "units": 2}}]}}
JSON

layerbench run "${small[@]}" --case 'Dense(3)@{2,4}x4' --tag branch=main --save-suite suite.json --anonymous --output layers.json
layerbench run "${small[@]}" --suite suite.json --dtypes f32,tf32 --cache cold --anonymous --output cold.json
layerbench run "${small[@]}" --case 'Softmax@2x5' --passes forward,backward --check-only --anonymous --output checked.json
layerbench run --effort quick --threads 1 --backends eigen --model net.json --breakdown --passes forward,train --anonymous --output model.json
layerbench run --effort quick --threads 1 --backends jax --function function.py:double --param size=8 --anonymous --output function.json
layerbench compare layers.json cold.json --format json >comparison.json
for report in layers cold checked model function; do
    layerbench show "$report.json" --format csv >"$report.csv"
done
layerbench artifacts --effort quick --threads 1 --backends eigen --model net.json --passes backward --dir artifacts

layerbench run --effort thorough --threads 1 --backends eigen --case 'Softmax@2x{5,6}' --output killed.json &
until [[ -e killed.json.journal ]] && (($(wc -l <killed.json.journal) > 3)); do sleep 0.005; done
kill -KILL $!
wait $! || true

# The manual's commands, but for those that name a folder in the reader's home.
sed -sn '/^\x60\{3\}sh/,/^\x60\{3\}$/p' "$checkout"/README.md "$checkout"/docs/*.md | sed -z 's/ *\\\n */ /g' |
    grep '^layerbench ' | grep -vF ' ~' >commands.txt

find . -name '*.json*' -exec sed -i -E 's/("host": ?")[^"]*/\1host/' {} +
