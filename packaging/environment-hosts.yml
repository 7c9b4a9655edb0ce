# The ssh server that the tests of other machines start on loopback.
name: layerbench-hosts
channels:
  - conda-forge
dependencies:
  - openssh
