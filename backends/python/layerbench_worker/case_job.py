"""A layer or a model on given data, with the answer that is held against the reference's."""

import abc
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType
from typing import ClassVar, NamedTuple

from .framework import Framework
from .job import Job
from .protocol import Json, summary_of
from .seeded import Array, Stream, seeded_tensor, sketch_of

_FOLDERS = {Stream.INPUT: "inputs", Stream.WEIGHT: "weights", Stream.UPSTREAM: "upstream"}


class _Part(NamedTuple):
    name: str
    description: Json
    file: str


class CaseJob(Job):
    """Its arrays hold f32 or ids, and have their axes in the order that the request describes."""

    #: The module `numpy` or `torch`.
    arrays: ClassVar[ModuleType]

    def __init__(self, framework: Framework, request: Json) -> None:
        super().__init__(framework)
        self._request = request
        self._outputs: list[Json] = request.get("outputs") or [request["output"]]
        self._training: Json | None = request.get("training")

    def check(self, request: Json) -> Json:
        if "draws" in request:
            return {"examples": [], "silenced": [], "tensors": self._drawn(**request["draws"])}
        sketches = self._sketches(request)
        if folder := request.get("folder"):
            Path(folder, "plan.txt").write_text(self._plan(), encoding="utf-8")
        return {"examples": request["examples"], "silenced": request["silenced"], "tensors": sketches}

    @abc.abstractmethod
    def _results(self) -> Iterable[Array]:
        """Calls once. Gives the outputs, and then the gradients of the differentiable inputs and weights."""

    @abc.abstractmethod
    def _scoped_results(self, scope: Json) -> Iterable[Array]:
        """Likewise, of the scope's last step from the given weights, and with its upstream gradients."""

    @abc.abstractmethod
    def _trained_weights(self) -> Iterable[Array]: ...

    @abc.abstractmethod
    def _read(self, file: Path) -> Array: ...

    @abc.abstractmethod
    def _write(self, file: Path, array: Array) -> None:
        """Makes the file's folder too."""

    def _given(self, description: Json, stream: Stream, number: int = 0) -> Array:
        if folder := self._request.get("tensor_folder"):
            return self._read(Path(folder, _FOLDERS[stream], f"{number}.npy"))
        return seeded_tensor(self.arrays, description, stream, number)

    def _given_upstream(self, number: int, scope: Json | None) -> Array:
        """With a scope, it is zero outside the compared examples, and on the outputs that rest on a kink."""
        upstream = self._given(self._outputs[number], Stream.UPSTREAM, number)
        if not scope:
            return upstream
        rows = scope["examples"] or slice(None)
        compared = upstream[rows].reshape(-1)
        for silenced in scope["silenced"]:
            compared[silenced["first"] : silenced["first"] + silenced["count"]] = 0
        scoped = self.arrays.zeros_like(upstream)
        scoped[rows] = compared.reshape(-1, *upstream.shape[1:])
        return scoped

    def _sketches(self, request: Json) -> list[Json]:
        folder, sketches = request.get("folder"), []
        for part, array in zip(self._parts(), self._scoped_results(request), strict=False):
            if list(array.shape) != part.description["shape"]:
                continue  # which fails the check, by name
            if folder:
                self._write(Path(folder, part.file), array)
            # The examples that are not compared must be numbers all the same.
            if part.description["per_example"] and request["examples"] and self.arrays.isfinite(array).all():
                array = array[request["examples"]]
            sketches.append(sketch_of(self.arrays, part.name, array))
        if self._training:
            sketches += self._updates(self._training["learning_rate"], folder)
        return sketches

    def _updates(self, learning_rate: float, folder: str | None) -> list[Json]:
        trainable = [each for each in enumerate(self._request["weights"]) if each[1]["differentiable"]]
        sketches = []
        for number, ((position, description), array) in enumerate(zip(trainable, self._trained_weights(), strict=True)):
            if folder:
                self._write(Path(folder, f"updated/weight_{number}.npy"), array)
            change = array - self._given(description, Stream.WEIGHT, position)
            sketches.append(sketch_of(self.arrays, f"weight_update_{number}", change / learning_rate))
        return sketches

    def _plan(self) -> str:
        try:
            return self.program.plan() or "It is called directly.\n"
        except Exception as error:
            return f"The framework could not write out what it runs: {summary_of(error)}\n"

    def _drawn(self, calls: int, positions: list[int]) -> list[Json]:
        """In place of sketches: the elements at the positions, call after call."""
        tensors: list[Json] = [{"name": part.name, "finite": True, "norm": 0, "sketch": []} for part in self._parts()]
        indices = self.arrays.asarray(positions, dtype=self.arrays.int64)
        for _ in range(calls):
            for tensor, array in zip(tensors, self._results(), strict=False):
                elements = array.reshape(-1)
                tensor["size"] = len(elements)
                tensor["finite"] &= bool(self.arrays.isfinite(elements).all())
                tensor["sketch"] += self.arrays.nan_to_num(elements[indices.clip(0, len(elements) - 1)]).tolist()
        return tensors

    def _parts(self) -> list[_Part]:
        parts = [_Part(f"output_{number}", each, f"outputs/{number}.npy") for number, each in enumerate(self._outputs)]
        for kind in ("input", "weight") if self._request["pass"] != "forward" else ():
            differentiable = enumerate(each for each in self._request.get(f"{kind}s", []) if each["differentiable"])
            parts += [_Part(f"{kind}_gradient_{n}", each, f"gradients/{kind}_{n}.npy") for n, each in differentiable]
        return parts
