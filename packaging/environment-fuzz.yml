# The compiler that `packaging/dev fuzz` installs, with libFuzzer and the sanitizers.
name: layerbench-fuzz
channels:
  - conda-forge
dependencies:
  - clangxx=22
  - compiler-rt=22
