"""The Keras model and the function of pytorch_profile_test.cpp."""

from typing import Any

import keras
import numpy as np


def doubling(value: float) -> tuple[Any, Any]:
    model = keras.Sequential([keras.Input((2,)), keras.layers.Rescaling(2, name="twice")])
    return model, np.full((1, 2), value, np.float32)


def halving_inputs() -> Any:
    return np.full((1, 2), 5, np.float32)


def halving(x: Any) -> Any:
    return x / 2
