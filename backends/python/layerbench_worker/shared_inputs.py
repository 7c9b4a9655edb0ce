"""Gives the variants of a race the same inputs, through a folder of input_0.npy, input_1.npy and so on."""

import itertools
from collections.abc import Callable, Sequence
from pathlib import Path

from .seeded import Array


def rivals_inputs(
    folder: str, own: Sequence[Array], save: Callable[[Path, Array], None], load: Callable[[Path], Array]
) -> list[Array] | None:
    """Those in the folder, if they are as many as its own and have their shapes. An empty folder gets its own."""

    def file_of(number: int) -> Path:
        return Path(folder, f"input_{number}.npy")

    files = list(itertools.takewhile(Path.exists, map(file_of, itertools.count())))
    if not files:
        # The first one comes last, since it tells a reader that all are there.
        for number in reversed(range(len(own))):
            unfinished = file_of(number).with_suffix(".part.npy")
            save(unfinished, own[number])
            unfinished.replace(file_of(number))
        return None
    try:
        found = [load(file) for file in files]
    except ValueError:  # a type that this worker lacks, such as text
        return None
    return found if [tuple(each.shape) for each in found] == [tuple(each.shape) for each in own] else None
