"""The LayerBench worker for plain PyTorch. It needs neither Keras nor NumPy.

PyTorch has to wait for the settings in `hello`. So `backend`, and whatever it imports at its top, does not import it.
"""
