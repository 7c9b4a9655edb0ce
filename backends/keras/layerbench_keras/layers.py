"""Builds the real Keras layer that a `prepare` request spells out, or the op for a case that has no layer."""

import inspect
from typing import Any

import keras
import numpy as np

from .framework import Subject, Tensor
from .operations import OPERATIONS, RandomMatMulSum, unary
from .protocol import Json, unsupported

#: Arguments that a case lists with the layer's, but that Keras takes in the call.
_CALL_ARGUMENTS = ("use_causal_mask",)


class _Blank(keras.initializers.Initializer):  # type: ignore[misc]
    """The weights are overwritten anyway, and Keras's own initializers take longer than all other set-up."""

    def __call__(self, shape: tuple[int, ...], dtype: str = "float32") -> Tensor:
        return keras.ops.convert_to_tensor(np.zeros(shape, np.float32), dtype)

    def get_config(self) -> Json:
        return {}


def _argument(name: str, value: Any) -> Any:
    if isinstance(value, dict):  # a wrapper may copy its layer through a configuration, which knows only Keras's own
        return _construct(value["layer"], value["arguments"], "zeros")
    if name.endswith("activation") or name == "function":
        return unary(value)
    return tuple(_argument(name, each) for each in value) if isinstance(value, list) else value


def _construct(name: str, arguments: Json, initializer: object) -> Any:
    kind: Any = RandomMatMulSum if name == "RandomMatMulSum" else getattr(keras.layers, name, None)
    if kind is None:
        raise unsupported(f"Keras {keras.__version__} has no layer {name}.")
    blanks = {
        each: initializer for each in inspect.signature(kind.__init__).parameters if each.endswith("_initializer")
    }
    return kind(**blanks, **{key: _argument(key, value) for key, value in arguments.items()})


def element_type(description: Json) -> str:
    return "int32" if description["dtype"] == "i32" else str(keras.config.dtype_policy().compute_dtype)


def build(request: Json) -> tuple[Subject, list[Any]]:
    """Gives the subject, and its weights in Keras's order."""
    name, arguments, inputs = request["layer"], dict(request["arguments"]), request["inputs"]
    if name in OPERATIONS:
        return Subject(OPERATIONS[name](arguments)), []
    if request["pass"] == "backward" and not request["has_backward"]:
        raise unsupported("An augmentation has no backward pass.")

    options = {key: arguments.pop(key) for key in _CALL_ARGUMENTS if key in arguments}
    layer = _construct(name, arguments, _Blank())
    call_parameters = inspect.signature(layer.call).parameters
    if (request["pass"] == "backward" or request["random"]) and "training" in call_parameters:
        options["training"] = True

    def apply(*tensors: Tensor) -> Tensor:
        return layer(*tensors, **options)

    def apply_to_list(*tensors: Tensor) -> Tensor:
        return layer(list(tensors), **options)

    def attend_to_itself(query: Tensor) -> Tensor:
        return layer(query, query, **options)

    call: Any = apply
    if "query" not in call_parameters and len(inputs) > 1:
        call = apply_to_list
    elif "query" in call_parameters and len(inputs) == 1:
        call = attend_to_itself
    call(*(keras.KerasTensor(each["shape"], element_type(each)) for each in inputs))
    return Subject(call, layer.trainable_variables, layer.non_trainable_variables, request["random"]), layer.weights
