"""Gives a model from the user's function the inputs of its rivals in a race."""

import dataclasses
from pathlib import Path

import keras
import numpy as np
from layerbench_worker.protocol import Json
from layerbench_worker.seeded import Array, sketch_of
from layerbench_worker.shared_inputs import rivals_inputs

from .whole_building import Whole


def _is_floating(array: Array) -> bool:
    return "float" in array.dtype.name


def _save(file: Path, array: Array) -> None:
    """NumPy's format lacks bf16."""
    np.save(file, array.astype(np.float32) if array.dtype.name == "bfloat16" else array, allow_pickle=False)


def _can_stand_in(found: Array, own: Array, table_sizes: list[int]) -> bool:
    """Not every framework refuses a bad id, so ids must lie within the example's own, or within every table."""
    if found.dtype.kind not in "biuf" or _is_floating(found) != _is_floating(own):
        return False
    holds_ids = not _is_floating(own) or (bool(table_sizes) and np.array_equal(own, np.round(own)))
    if not holds_ids or not own.size:
        return True
    is_whole = np.array_equal(found.astype(own.dtype).astype(np.int64), found)
    highest = max(int(own.max()), min(table_sizes, default=0) - 1)
    return bool(is_whole and found.min() >= min(int(own.min()), 0) and found.max() <= highest)


def _are_plain_numbers(inputs: list[Array]) -> bool:
    return all(_is_floating(each) or each.dtype.kind in "biu" for each in inputs)


def input_sketches(inputs: list[Array]) -> Json:
    """For the reply to `prepare`, so that the program can tell whether two variants had the same inputs."""
    if not _are_plain_numbers(inputs):
        return {}
    return {"inputs": [sketch_of(np, f"input_{number}", each) for number, each in enumerate(inputs)]}


def with_shared_inputs(whole: Whole, folder: str) -> Whole:
    """Saves its inputs for the rivals, or takes theirs if they suit it."""
    if not _are_plain_numbers(whole.inputs):
        return whole
    found = rivals_inputs(folder, whole.inputs, _save, lambda file: np.load(file, allow_pickle=False))
    if not found:
        return whole
    sizes = [each.input_dim for each in whole.layer._flatten_layers() if isinstance(each, keras.layers.Embedding)]
    pairs = list(zip(found, whole.inputs, strict=True))
    if not all(_can_stand_in(each, own, sizes) for each, own in pairs):
        return whole
    return dataclasses.replace(whole, inputs=[each.astype(own.dtype) for each, own in pairs])
