# The linters that `packaging/dev lint` installs, kept apart so that a first build does not wait for them.
name: layerbench-lint
channels:
  - conda-forge
dependencies:
  - clang=22 # clang-tidy needs its headers
  - clang-tools=22
  - shellcheck
  - ruff=0.16
  - mypy=2.3
  - numpy=2 # for its types
