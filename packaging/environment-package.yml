# What `packaging/dev package` needs beside the toolchain.
name: layerbench-package
channels:
  - conda-forge
dependencies:
  - python>=3.10
  - patchelf
  - fonttools
  - font-ttf-dejavu
  - font-ttf-noto-cjk
  - freetype # for its licence
  - rattler-build
