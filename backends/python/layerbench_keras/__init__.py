"""The LayerBench worker for Keras 3 on JAX, PyTorch and TensorFlow.

Keras has to wait for the settings in `hello`. So `backend`, and whatever it imports at its top, does not import it.
"""
