"""Keras's own quantised Dense, with the codes and scales that every backend gets."""

from typing import Any

import keras
import numpy as np
from layerbench_worker.quantization import quantized
from layerbench_worker.seeded import Array


def dense(units: int, quantization: str | None = None, group_size: int = 32, **arguments: Any) -> Any:
    if quantization:
        mode = "int8" if quantization == "int8" else f"int4/{group_size}"
        arguments["dtype"] = f"{mode}_from_{keras.config.dtype_policy().name}"
    return keras.layers.Dense(units, **arguments)


class QuantizedKernel:
    """Stands for the variables of such a layer's kernel, as if it were one of floats."""

    dtype = "float32"

    def __init__(self, layer: Any) -> None:
        self._layer = layer
        self.shape = (layer._kernel.shape[0], layer.units)
        #: In int4, Keras turns the whole kernel into floats in each call.
        self.math = "int8_activations" if layer.quantization_mode == "int8" else "dequantized"

    @property
    def value(self) -> Any:
        return self._layer._kernel.value

    def assign(self, kernel: Array) -> None:
        layer = self._layer
        if layer.quantization_mode == "int8":
            codes, scales = quantized(np, kernel, {"bits": 8})
            layer._kernel.assign(codes)
            layer.kernel_scale.assign(1 / scales[0])
        else:
            codes, scales = quantized(np, kernel, {"bits": 4, "group_size": len(kernel) // layer.kernel_scale.shape[0]})
            layer._kernel.assign(keras.quantizers.pack_int4(codes, axis=-1)[0])
            layer.kernel_scale.assign(scales)


def weights_of(layer: Any) -> list[Any]:
    """As `layer.weights` would be without quantisation."""
    if all(each.quantization_mode is None for each in layer._flatten_layers()):
        return list(layer.weights)
    if isinstance(layer, keras.layers.Dense):
        return [QuantizedKernel(layer), *([layer.bias] if layer.use_bias else [])]
    return [weight for inner in layer._layers for weight in weights_of(inner)]
