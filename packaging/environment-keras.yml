# What `packaging/dev keras` installs, for the CPU. The tests list the known faults of these versions.
name: layerbench-keras
channels:
  - conda-forge
dependencies:
  - keras=3.15
  - jax=0.9
  - jaxlib=*=cpu*
  - pytorch-cpu=2.10
  - tensorflow-cpu=2.19
  - gxx=15 # for torch.compile
  - onnx=1.20 # the last that holds the node tests
  - onnxscript # for torch.onnx.export
  - onnxruntime=1.24=*cpu* # quantises models for the tests, and is the benchmark's plain loop
  - torchvision=*=cpu*
  - transformers
