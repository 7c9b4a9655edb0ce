"""A function to time with LayerBench: a transformer's feed-forward block, written once for all three frameworks.

layerbench run --function examples/feed_forward.py:feed_forward --param width=128,512 --param activation=relu,gelu \
    --modes eager,graph,fused
"""

from typing import Any

import keras
import numpy as np


def feed_forward_inputs(width: int = 256, tokens: int = 128) -> tuple[Any, ...]:
    """Runs once, off the clock. What it returns is passed to `feed_forward`, where no compiler can foresee it."""
    random = np.random.default_rng(0)
    shapes = [(tokens, width), (width, 4 * width), (4 * width, width)]
    return tuple(random.normal(scale=shape[0] ** -0.5, size=shape).astype("float32") for shape in shapes)


def feed_forward(x: Any, up: Any, down: Any, activation: str = "gelu") -> Any:
    hidden = keras.activations.get(activation)(keras.ops.matmul(x, up))
    return x + keras.ops.matmul(hidden, down)
