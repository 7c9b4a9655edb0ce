"""Builds the real Keras layer that a `prepare` request spells out, or the op for a case that has no layer."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

import keras
import numpy as np

from .framework import Subject, Tensor
from .protocol import Json, unsupported

#: Arguments that a case lists with the layer's, but that Keras takes in the call.
_CALL_ARGUMENTS = ("use_causal_mask",)


class _Blank(keras.initializers.Initializer):  # type: ignore[misc]
    """The weights are overwritten anyway, and Keras's own initializers take longer than all other set-up."""

    def __call__(self, shape: tuple[int, ...], dtype: str = "float32") -> Tensor:
        return keras.ops.convert_to_tensor(np.zeros(shape, np.float32), dtype)

    def get_config(self) -> Json:
        return {}


def _unary(name: str) -> Callable[..., Tensor]:
    if name == "gelu_tanh":
        return functools.partial(keras.activations.gelu, approximate=True)
    function: Callable[..., Tensor] = getattr(keras.activations, name, None) or getattr(keras.ops, name)
    return function


_OPS: dict[str, Callable[[Json], Callable[..., Tensor]]] = {
    "MatMul": lambda _: keras.ops.matmul,
    "Unary": lambda arguments: _unary(arguments["op"]),
    "Binary": lambda arguments: getattr(keras.ops, arguments["op"]),
}


def _argument(name: str, value: Any) -> Any:
    if name.endswith("activation"):
        return _unary(value)
    return tuple(_argument(name, each) for each in value) if isinstance(value, list) else value


def _construct(name: str, arguments: Json) -> Any:
    kind = getattr(keras.layers, name, None)
    if kind is None:
        raise unsupported(f"Keras {keras.__version__} has no layer {name}.")
    blanks = {each: _Blank() for each in inspect.signature(kind.__init__).parameters if each.endswith("_initializer")}
    return kind(**blanks, **{key: _argument(key, value) for key, value in arguments.items()})


def build(request: Json) -> tuple[Subject, list[Any]]:
    """Gives the subject, and its weights in Keras's order."""
    name, arguments = request["layer"], dict(request["arguments"])
    if name in _OPS:
        return Subject(_OPS[name](arguments)), []

    options = {key: arguments.pop(key) for key in _CALL_ARGUMENTS if key in arguments}
    layer = _construct(name, arguments)
    if request["pass"] == "backward" and "training" in inspect.signature(layer.call).parameters:
        options["training"] = True

    def apply(*inputs: Tensor) -> Tensor:
        return layer(*inputs, **options)

    def attend_to_itself(query: Tensor) -> Tensor:
        return layer(query, query, **options)

    inputs = request["inputs"]
    call = attend_to_itself if name == "MultiHeadAttention" and len(inputs) == 1 else apply
    call(*(keras.KerasTensor(each["shape"], "int32" if each["dtype"] == "i32" else "float32") for each in inputs))
    return Subject(call, layer.trainable_variables, layer.non_trainable_variables), layer.weights
