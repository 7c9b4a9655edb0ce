#!/usr/bin/env bash
# Writes the sources of the CUDA worker as one archive, and prints its path: pack.sh FOLDER JSON_INCLUDE_FOLDER
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
version=$(sed -n 's/^project(LayerBench VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")
name=layerbench-cuda-$version
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

mkdir -p "$stage/$name" "$1"
(cd "$root" && find core/{text,graph,catalog,protocol,check,stats} backends/{runtime,reference,conformance,cuda} \
    \( -name '*.h' -o -name '*.cpp' -o -name '*.cu' \) ! -path backends/reference/main.cpp \
    -exec cp --parents -t "$stage/$name" {} +)
cp -rL "$2/nlohmann" "$root/LICENSE" "$root/packaging/cuda-bundle/build.sh" "$stage/$name"
echo "$version" >"$stage/$name/VERSION"
tar -C "$stage" --owner=0 --group=0 -czf "$1/$name.tar.gz" "$name"
echo "$1/$name.tar.gz"
