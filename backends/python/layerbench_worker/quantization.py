"""Quantised kernels, bit for bit those of core/graph/quantization.h."""

from types import ModuleType

from .protocol import Json
from .seeded import Array


def quantized(arrays: ModuleType, kernel: Array, quantization: Json) -> tuple[Array, Array]:
    """Of [depth, columns] in f32: the codes in int8, and the scales of [groups, columns]."""
    depth, columns = kernel.shape
    is_int8 = quantization["bits"] == 8
    groups = kernel.reshape(-1, depth if is_int8 else quantization["group_size"], columns)
    largest = arrays.maximum(arrays.amax(groups, 1), -arrays.amin(groups, 1))
    bits = (largest / (127 if is_int8 else 7)).view(arrays.int32)
    scales = ((bits + 0x7FFF + ((bits >> 16) & 1)) & ~0xFFFF).view(arrays.float32)  # the nearest in bf16
    scales[scales == 0] = 1
    quotients = groups / scales[:, None]
    arrays.round(quotients, out=quotients)
    return arrays.asarray(quotients, dtype=arrays.int8).reshape(depth, columns), scales
