# What `packaging/dev gpu-check` needs beside the toolchain: Keras to take along, for the Python of most GPU images.
name: layerbench-gpu-check
channels:
  - conda-forge
dependencies:
  - python=3.12
  - keras=3.15
  - patchelf
  - freetype # for its licence
