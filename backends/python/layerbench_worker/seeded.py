"""Seeded tensors and sketches of tensors, bit for bit those of the C++ workers.

`arrays` is the module `numpy` or `torch`, so that a worker needs only the one that it has. PyTorch cannot shift
unsigned integers, so the generators compute in signed ones, which overflow to the same bits.
"""

import enum
import math
from collections.abc import Iterator
from types import ModuleType
from typing import Any

from .protocol import Json

#: Of `arrays`, in the host's memory.
Array = Any

_SKETCH_SIZE = 512
_CHUNK = 1 << 15  # so that the temporaries stay in the cache, and a large tensor needs no more memory than its own


class Stream(enum.IntEnum):
    INPUT = 1
    WEIGHT = 2
    UPSTREAM = 3
    SKETCH = 4
    DRAWS = 6


def _signed(number: int, width: int = 64) -> int:
    return (number + (1 << width - 1)) % (1 << width) - (1 << width - 1)


def _shifted(bits: Array, places: int, width: int = 64) -> Array:
    """To the right, with zeros coming in."""
    return (bits >> places) & ((1 << width - places) - 1)


def _random_bits(arrays: ModuleType, seed: int, first: int, count: int) -> Array:
    """Outputs of the SplitMix64 generator."""
    stride = 0x9E3779B97F4A7C15
    bits = arrays.arange(count, dtype=arrays.int64) * _signed(stride) + _signed(seed + (first + 1) * stride)
    bits = (bits ^ _shifted(bits, 30)) * _signed(0xBF58476D1CE4E5B9)
    bits = (bits ^ _shifted(bits, 27)) * _signed(0x94D049BB133111EB)
    return bits ^ _shifted(bits, 31)


def _random_number(arrays: ModuleType, seed: int, position: int) -> int:
    return int(_random_bits(arrays, seed, position, 1)[0])


def _chunks(arrays: ModuleType, stream: Stream, number: int, size: int) -> Iterator[tuple[slice, Array]]:
    seed = _random_number(arrays, stream, number)
    for first in range(0, size, _CHUNK):
        yield slice(first, first + _CHUNK), _random_bits(arrays, seed, first, min(_CHUNK, size - first))


def seeded_tensor(arrays: ModuleType, description: Json, stream: Stream, number: int = 0) -> Array:
    low, high, is_ids = description["low"], description["high"], description["dtype"] == "i32"
    size = math.prod(description["shape"])
    if fixed := description.get("fixed"):
        repeated = arrays.tile(arrays.asarray(fixed, dtype=arrays.float32), (math.ceil(size / len(fixed)),))
        return repeated[:size].reshape(description["shape"])
    elements = arrays.empty(size, dtype=arrays.int32 if is_ids else arrays.float32)
    for part, bits in _chunks(arrays, stream, number, size):
        drawn = low + (high - low) * (arrays.asarray(_shifted(bits, 11), dtype=arrays.float64) * 2.0**-53)
        if is_ids:
            zipf = (high + 1) ** (drawn / high) - 1 if description.get("zipf") else drawn
            elements[part] = arrays.floor(zipf.clip(None, high - 1))
            continue
        values = arrays.asarray(drawn, dtype=arrays.float32)
        # Hardware and libraries can take short cuts on 0, 1 and -1.
        special = (values == 0) | (abs(values) == 1)
        if special.any():
            values[special] = arrays.copysign(abs(values[special]) - 2.0**-24, values[special])
        elements[part] = values
    if padded := description.get("padded_rows"):
        elements.reshape(-1, padded["size"])[1::4] = padded["value"]
    return elements.reshape(description["shape"])


def draw_seed(arrays: ModuleType, step: int, number: int) -> int:
    """Of the random op with this number within a step of a model."""
    return _random_number(arrays, _random_number(arrays, Stream.DRAWS, step), number)


def _draw_bits(arrays: ModuleType, key: int, count: int) -> Array:
    bits = arrays.arange(count, dtype=arrays.int32) + _signed(key, 32)
    bits = (bits ^ _shifted(bits, 16, 32)) * _signed(0x85EBCA6B, 32) + _signed(key >> 32, 32)
    bits = (bits ^ _shifted(bits, 13, 32)) * _signed(0xC2B2AE35, 32)
    bits = (bits ^ _shifted(bits, 16, 32)) * _signed(0x85EBCA6B, 32)
    return bits ^ _shifted(bits, 15, 32)


def seeded_draws(arrays: ModuleType, seed: int, count: int, is_normal: bool) -> Array:
    """Those that a check gives the random op with this seed: standard normal, or uniform from 0 to 1."""
    key = _random_number(arrays, _random_number(arrays, seed, 2**64 - 2), 2**64 - 2)
    bits = _draw_bits(arrays, key, count + count % 2)
    draws = arrays.asarray(_shifted(bits, 8, 32), dtype=arrays.float32) * 2.0**-24
    if is_normal:
        uniform = arrays.asarray(draws, dtype=arrays.float64)
        radii = (2 * (bits[1::2] & 1) - 1) * arrays.sqrt(-2 * arrays.log(1 - uniform[::2]))
        angles = math.pi * (uniform[1::2] - 0.5)
        draws[::2], draws[1::2] = radii * arrays.cos(angles), radii * arrays.sin(angles)
    return draws[:count]


def sketch_of(arrays: ModuleType, name: str, tensor: Array) -> Json:
    elements = tensor.reshape(-1)
    slots = arrays.zeros(min(len(elements), _SKETCH_SIZE), dtype=arrays.float64)
    squares = 0.0
    for part, bits in _chunks(arrays, Stream.SKETCH, 0, len(elements)):
        values = arrays.asarray(elements[part], dtype=arrays.float64)
        squares += float((values * values).sum())
        if not math.isfinite(squares):
            return {"name": name, "size": len(elements), "finite": False, "norm": 0, "sketch": []}
        if len(elements) <= _SKETCH_SIZE:
            slots = values
        else:
            slots += arrays.bincount(bits & (_SKETCH_SIZE - 1), values * ((bits >> 63) | 1), _SKETCH_SIZE)
    figures = {"finite": True, "norm": math.sqrt(squares), "sketch": slots.tolist()}
    return {"name": name, "size": len(elements), "shape": list(tensor.shape)} | figures
