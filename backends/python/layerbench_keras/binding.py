"""Turns a user's function and its inputs into a function of the framework's tensors."""

from collections.abc import Callable
from typing import Any

import keras
import numpy as np
from layerbench_worker.protocol import Json


def _converted(leaf: Any) -> Any:
    """NumPy makes doubles, which JAX would turn into singles and the others would not."""
    if not isinstance(leaf, np.ndarray):
        return leaf
    singles = {"float64": np.float32, "complex128": np.complex64}
    return keras.ops.convert_to_tensor(leaf.astype(singles.get(leaf.dtype.name, leaf.dtype), copy=False))


def bound(function: Callable[..., Any], inputs: list[Any], named: Json) -> tuple[Callable[..., Any], list[Any]]:
    """A function of the tensors among the inputs alone, since nothing else can be traced; and those tensors."""
    leaves = [_converted(leaf) for leaf in keras.tree.flatten(inputs)]
    places = [place for place, leaf in enumerate(leaves) if keras.ops.is_tensor(leaf)]
    is_flat = len(places) == len(leaves) == len(inputs) and not any(map(keras.tree.is_nested, inputs))

    def timed(*tensors: Any) -> Any:
        if is_flat:
            return function(*tensors, **named)
        filled = list(leaves)
        for place, tensor in zip(places, tensors, strict=True):
            filled[place] = tensor
        return function(*keras.tree.pack_sequence_as(inputs, filled), **named)

    return timed, [leaves[place] for place in places]
