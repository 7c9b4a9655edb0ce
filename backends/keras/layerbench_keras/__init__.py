"""The LayerBench worker for Keras 3 on JAX, PyTorch and TensorFlow.

Libraries read their settings when they are imported, and the settings arrive with `hello`. So `service`, and whatever
it imports at its top, uses the standard library alone.
"""
