"""Runs Keras's layers on seeded draws in place of their own, so that dropout and noise have one right answer.

The layers still decide whether they draw, at what rate, in what shape, and what they do with it. Only the three
functions that they draw with are replaced, and only while a check calls them."""

import contextlib
import dataclasses
import math
from collections.abc import Iterator, Sequence
from typing import Any

import keras
import numpy as np
from keras import ops
from keras.src import backend
from layerbench_worker.framework import Tensor
from layerbench_worker.seeded import draw_seed, seeded_draws

from .framework import Subject
from .layers import Built, Step


class GivenDraws:
    def __init__(self, built: Built, drawing_steps: Sequence[int]) -> None:
        self._built = built
        self._waiting: list[Tensor] = []
        self._asked: list[tuple[bool, tuple[int, ...]]] | None = None
        #: In the order in which the layers take them.
        self.tensors = [each for number in drawing_steps for each in self._draws_of(built.steps[number], number)]

    def subject(self) -> Subject:
        """It takes `tensors` before its inputs, since a compiler would copy and fold them as constants."""
        count, built = len(self.tensors), self._built

        def apply(*given: Tensor) -> Any:
            self._waiting = list(given[:count])
            tensors = list(given[count:])
            for step in built.steps:
                tensors.append(step.call(*[tensors[number] for number in step.inputs]))
            outputs = [tensors[number] for number in built.outputs]
            return tuple(outputs) if len(outputs) > 1 else outputs[0]

        return dataclasses.replace(built.subject, apply=apply)

    @contextlib.contextmanager
    def in_place(self) -> Iterator[None]:
        ours = {"dropout": self._dropout, "normal": self._normal, "uniform": self._uniform}
        theirs = {name: getattr(backend.random, name) for name in ours}
        vars(backend.random).update(ours)
        try:
            yield
        finally:
            vars(backend.random).update(theirs)

    def _draws_of(self, step: Step, step_number: int) -> list[Tensor]:
        """Calls the layer once, to learn what it asks for."""
        asked = self._asked = []
        with self.in_place(), keras.StatelessScope():
            step.call(*(ops.zeros(each.shape, each.dtype) for each in step.operands))
        self._asked = None
        # TimeDistributed asks for a draw time step by time step, which is the second axis of the whole.
        wholes = [
            seeded_draws(np, draw_seed(np, step_number, number), math.prod(shape) * step.repeats, is_normal).reshape(
                shape[0], step.repeats, *shape[1:]
            )
            for number, (is_normal, shape) in enumerate(asked[: len(asked) // step.repeats])
        ]
        return [ops.convert_to_tensor(whole[:, time].copy()) for time in range(step.repeats) for whole in wholes]

    def _take(self, is_normal: bool, shape: Sequence[int]) -> Tensor:
        if self._asked is None:
            return self._waiting.pop(0)
        self._asked.append((is_normal, tuple(map(int, shape))))
        return ops.zeros(shape, "float32")

    def _dropout(self, inputs: Tensor, rate: float, noise_shape: Any = None, seed: Any = None) -> Tensor:
        shape = inputs.shape
        if noise_shape is not None:
            shape = [own if size is None else size for size, own in zip(noise_shape, shape, strict=True)]
        return ops.where(self._take(False, shape) >= rate, inputs / (1 - rate), ops.zeros_like(inputs))

    def _normal(self, shape: Any, mean: float = 0, stddev: float = 1, dtype: Any = None, seed: Any = None) -> Tensor:
        return ops.cast(mean + stddev * self._take(True, shape), dtype or "float32")

    def _uniform(self, shape: Any, minval: float = 0, maxval: float = 1, dtype: Any = None, seed: Any = None) -> Tensor:
        return ops.cast(minval + (maxval - minval) * self._take(False, shape), dtype or "float32")
