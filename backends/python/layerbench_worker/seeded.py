"""Seeded tensors and sketches of tensors, bit for bit those of the C++ workers."""

import enum
import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from .protocol import Json

Array = NDArray[np.generic]

_SKETCH_SIZE = 512
_CHUNK = 1 << 15  # so that the temporaries stay in the cache, and a large tensor needs no more memory than its own


class Stream(enum.IntEnum):
    INPUT = 1
    WEIGHT = 2
    UPSTREAM = 3
    SKETCH = 4
    DRAWS = 6


def _random_bits(seed: int, first: int, count: int) -> NDArray[np.uint64]:
    """Outputs of the SplitMix64 generator."""
    bits = (np.arange(count, dtype=np.uint64) + np.uint64(first + 1)) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(seed)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


def _chunks(stream: Stream, number: int, size: int) -> Iterator[tuple[slice, NDArray[np.uint64]]]:
    seed = int(_random_bits(stream, number, 1)[0])
    for first in range(0, size, _CHUNK):
        yield slice(first, first + _CHUNK), _random_bits(seed, first, min(_CHUNK, size - first))


def seeded_tensor(description: Json, stream: Stream, number: int = 0) -> Array:
    low, high, is_ids = description["low"], description["high"], description["dtype"] == "i32"
    elements = np.empty(math.prod(description["shape"]), np.int32 if is_ids else np.float32)
    if "fixed" in description:
        return np.resize(np.array(description["fixed"], np.float32), description["shape"])
    for part, bits in _chunks(stream, number, elements.size):
        drawn = low + (high - low) * ((bits >> np.uint64(11)).astype(np.int64) * 2.0**-53)
        if is_ids:
            zipf = np.power(high + 1, drawn / high) - 1 if description.get("zipf") else drawn
            elements[part] = np.floor(np.minimum(zipf, high - 1))
            continue
        values = drawn.astype(np.float32)
        # Hardware and libraries can take short cuts on 0, 1 and -1.
        special = (values == 0) | (np.abs(values) == 1)
        values[special] = np.copysign(np.abs(values[special]) - np.float32(2.0**-24), values[special])
        elements[part] = values
    if padded := description.get("padded_rows"):
        elements.reshape(-1, padded["size"])[1::4] = padded["value"]
    return elements.reshape(description["shape"])


def _draw_key(step: int, number: int) -> int:
    key = int(_random_bits(int(_random_bits(Stream.DRAWS, step, 1)[0]), number, 1)[0])
    for _ in range(2):
        key = int(_random_bits(key, 2**64 - 2, 1)[0])
    return key


def _draw_bits(key: int, count: int) -> NDArray[np.uint32]:
    bits = np.arange(count, dtype=np.uint32) + np.uint32(key % 2**32)
    bits = (bits ^ (bits >> np.uint32(16))) * np.uint32(0x85EBCA6B) + np.uint32(key >> 32)
    bits = (bits ^ (bits >> np.uint32(13))) * np.uint32(0xC2B2AE35)
    bits = (bits ^ (bits >> np.uint32(16))) * np.uint32(0x85EBCA6B)
    return bits ^ (bits >> np.uint32(15))


def seeded_draws(step: int, number: int, count: int, is_normal: bool) -> NDArray[np.float32]:
    """Those that a check gives a step's random op with this number: standard normal, or uniform from 0 to 1."""
    bits = _draw_bits(_draw_key(step, number), count + count % 2)
    draws = (bits >> np.uint32(8)).astype(np.float32) * np.float32(2.0**-24)
    if is_normal:
        radii = np.where(bits[1::2] & np.uint32(1), 1, -1) * np.sqrt(-2 * np.log(1 - draws[::2].astype(np.float64)))
        angles = np.pi * (draws[1::2].astype(np.float64) - 0.5)
        draws[::2], draws[1::2] = radii * np.cos(angles), radii * np.sin(angles)
    return draws[:count]


def sketch_of(name: str, tensor: Array) -> Json:
    elements = tensor.reshape(-1)
    is_small = elements.size <= _SKETCH_SIZE
    slots = elements.astype(np.float64) if is_small else np.zeros(_SKETCH_SIZE)
    squares = 0.0
    with np.errstate(all="ignore"):
        for part, bits in _chunks(Stream.SKETCH, 0, elements.size):
            values = elements[part].astype(np.float64)
            squares += float(np.square(values).sum())
            if not is_small:
                signed = np.where(bits >> np.uint64(63), -values, values)
                slots += np.bincount((bits % np.uint64(_SKETCH_SIZE)).astype(np.intp), signed, _SKETCH_SIZE)
    finite = math.isfinite(squares)
    return {
        "name": name,
        "size": elements.size,
        "finite": finite,
        "norm": math.sqrt(squares) if finite else 0,
        "sketch": slots.tolist() if finite else [],
    }
