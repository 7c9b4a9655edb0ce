"""What a module keeps from call to call, such as a key-value cache, or changes in its inputs."""

import contextlib
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

import torch
from layerbench_worker.framework import Tensor

from .module_example import Example, parts_of


def _are_equal(one: Any, other: Any) -> bool:
    if not isinstance(one, torch.Tensor) or not isinstance(other, torch.Tensor):
        return type(one) is type(other) and bool(one == other)
    if (one.shape, one.dtype, one.device) != (other.shape, other.dtype, other.device):
        return False
    return bool(torch.equal(one, other) or torch.equal(one.nan_to_num(), other.nan_to_num()))


def _content_of(container: Any) -> Any:
    return dict(container) if isinstance(container, dict) else list(container)


def _elements_of(container: Any) -> list[Any]:
    return [*container, *container.values()] if isinstance(container, dict) else list(container)


def _hold_the_same(one: Any, other: Any) -> bool:
    return list(map(id, _elements_of(one))) == list(map(id, _elements_of(other)))


class Snapshot:
    """Of a module's attributes, buffers and inputs, however deep they lie. Its weights are left out."""

    def __init__(self, example: Example) -> None:
        self._tensors: list[tuple[Tensor, Tensor]] = []
        self._containers: list[tuple[Any, Any]] = []
        self._values: list[Any] = []
        # A scripted module shows its buffers only when it is asked.
        for part in parts_of((example, *example.model.buffers())):
            if isinstance(part, torch.nn.Parameter) or torch.nn.parameter.is_lazy(part):
                continue
            if isinstance(part, torch.Tensor) and part.layout == torch.strided and not part.is_meta:
                self._tensors.append((part, part.detach().clone()))
                self._values.append(self._tensors[-1][1])
            elif isinstance(part, dict | list | deque):
                self._containers.append((part, _content_of(part)))
                self._values.append(len(part))
            elif isinstance(part, int | float | str | None):
                self._values.append(repr(part))

    def has_values_of(self, other: "Snapshot") -> bool:
        """Many modules set an attribute anew in each call, to what it was. That is no change."""
        return len(self._values) == len(other._values) and all(map(_are_equal, self._values, other._values))

    def keep_only_changes(self) -> None:
        self._tensors = [pair for pair in self._tensors if not _are_equal(*pair)]
        self._containers = [pair for pair in self._containers if not _hold_the_same(*pair)]
        self._values = []

    def retake(self) -> None:
        """Of the same tensors and containers, after a change that is meant to last."""
        self._tensors = [(tensor, tensor.detach().clone()) for tensor, _ in self._tensors]
        self._containers = [(container, _content_of(container)) for container, _ in self._containers]

    def restore(self) -> None:
        with torch.inference_mode():  # which may write to the tensors that were made in it, and to all others
            for tensor, saved in self._tensors:
                tensor.copy_(saved)
        for container, saved in self._containers:
            container.clear()
            (container.update if isinstance(container, dict) else container.extend)(saved)


@contextlib.contextmanager
def undoing_changes(example: Example) -> Iterator[None]:
    before = Snapshot(example)
    try:
        yield
    finally:
        before.keep_only_changes()
        before.restore()


def start_of(example: Example, call: Callable[[], object]) -> Snapshot | None:
    """Makes the first calls. If each changes something, it gives what must be restored before a call.

    What only the first call changes, such as a table that is built on demand, is left as it is.
    """
    start = Snapshot(example)
    call()
    if (after_one := Snapshot(example)).has_values_of(start):
        return None
    with contextlib.suppress(Exception):  # a second call may find its cache full
        call()
        if Snapshot(example).has_values_of(after_one):
            return None
    start.keep_only_changes()
    start.restore()
    return start
