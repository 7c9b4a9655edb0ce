"""A layer on seeded data, with the answer that is held against the reference's."""

from time import perf_counter_ns
from typing import Any

import keras
import numpy as np

from . import layers
from .framework import Framework, Gradients, Program, Subject, Tensor
from .job import Job
from .protocol import FailureError, Json, failure_from, summary_of
from .seeded import Array, Stream, seeded_tensor, sketch_of


def scoped_upstream(upstream: Array, scope: Json) -> Array:
    """Zero outside the compared examples, and on the outputs that rest on a kink."""
    rows = scope["examples"] or slice(None)
    compared = upstream[rows].copy()
    for silenced in scope["silenced"]:
        compared.reshape(-1)[silenced["first"] : silenced["first"] + silenced["count"]] = 0
    scoped = np.zeros_like(upstream)
    scoped[rows] = compared
    return scoped


def _tensor_of(array: Array, description: Json) -> Tensor:
    return keras.ops.cast(keras.ops.convert_to_tensor(array), layers.element_type(description))


def _array_of(tensor: Tensor) -> Array:
    return np.asarray(keras.ops.convert_to_numpy(tensor), np.float32)


class LayerJob(Job):
    def __init__(self, framework: Framework, request: Json) -> None:
        super().__init__(framework)
        self._request = request
        self._gradients: Gradients | None = None

    def prepare(self) -> Json:
        """The catalogue lets only legal cases through, so an exception here is a limit of the framework."""
        try:
            start = perf_counter_ns()
            subject, weights = layers.build(self._request)
            setup_ns = perf_counter_ns() - start
            self._load(weights)
            return self.first_call(self._program_of(subject), setup_ns)
        except Exception as error:
            raise failure_from(error, "unsupported", "unsupported", summary_of(error)) from error

    def check(self, request: Json) -> Json:
        if "draws" in request:
            return {"examples": [], "silenced": [], "tensors": self._drawn(**request["draws"])}
        if self._gradients:
            whole = self._gradients.upstream
            self._gradients.upstream = self._upstream_tensor(scoped_upstream(self._upstream(), request))
            results: Any = self.call()
            self._gradients.upstream = whole
        else:
            results = [self.call()]
        sketches = []
        for (name, description), result in zip(self._parts(), results, strict=False):
            tensor = _array_of(result)
            if list(tensor.shape) != description["shape"]:
                continue  # which fails the check, by name
            # The examples that are not compared must be numbers all the same.
            if description["per_example"] and request["examples"] and np.isfinite(tensor).all():
                tensor = tensor[request["examples"]]
            sketches.append(sketch_of(name, tensor))
        return {"examples": request["examples"], "silenced": request["silenced"], "tensors": sketches}

    def _drawn(self, calls: int, positions: list[int]) -> list[Json]:
        """In place of sketches: the elements at the positions, call after call."""
        tensors: list[Json] = [{"name": name, "finite": True, "norm": 0, "sketch": []} for name, _ in self._parts()]
        indices = np.array(positions)
        for _ in range(calls):
            results: Any = self.call() if self._gradients else [self.call()]
            for tensor, result in zip(tensors, results, strict=False):
                elements = _array_of(result).reshape(-1)
                tensor["size"] = elements.size
                tensor["finite"] &= bool(np.isfinite(elements).all())
                tensor["sketch"] += np.nan_to_num(elements.take(indices, mode="clip")).tolist()
        return tensors

    def _load(self, weights: list[Any]) -> None:
        theirs = [list(weight.shape) for weight in weights]
        ours = [description["shape"] for description in self._request["weights"]]
        if theirs != ours:
            raise FailureError("failed", "library_error", f"Keras's weights have the shapes {theirs}, not {ours}.")
        for number, (weight, description) in enumerate(zip(weights, self._request["weights"], strict=True)):
            weight.assign(seeded_tensor(description, Stream.WEIGHT, number))
            self.framework.synchronize(weight.value)

    def _program_of(self, subject: Subject) -> Program:
        described = list(enumerate(self._request["inputs"]))
        inputs = [_tensor_of(seeded_tensor(each, Stream.INPUT, number), each) for number, each in described]
        self.framework.synchronize(inputs)
        if self._request["pass"] == "forward":
            return self.framework.forward(subject, inputs)
        wanted = [number for number, each in described if each["differentiable"]]
        self._gradients = Gradients(self._upstream_tensor(self._upstream()), wanted)
        self.framework.synchronize(self._gradients.upstream)
        return self.framework.backward(subject, inputs, self._gradients)

    def _upstream(self) -> Array:
        return seeded_tensor(self._request["output"], Stream.UPSTREAM)

    def _upstream_tensor(self, array: Array) -> Tensor:
        return _tensor_of(array, self._request["output"])

    def _parts(self) -> list[tuple[str, Json]]:
        parts = [("output_0", self._request["output"])]
        for kind in ("input", "weight") if self._gradients else ():
            differentiable = (each for each in self._request[f"{kind}s"] if each["differentiable"])
            parts += [(f"{kind}_gradient_{number}", each) for number, each in enumerate(differentiable)]
        return parts


class TransferJob(LayerJob):
    """ToData and FromData. No mode can compile a transfer, so each makes direct calls."""

    def prepare(self) -> Json:
        to_host = self._request["layer"] == "ToData"
        there, back = keras.ops.convert_to_numpy, keras.ops.convert_to_tensor
        if not to_host:
            there, back = back, there
        description = self._request["inputs"][0]
        source = back(_tensor_of(seeded_tensor(description, Stream.INPUT), description))
        name = f"keras.ops.{there.__name__}, called directly"
        if self._request["pass"] == "forward":
            return self.first_call(Program(lambda: there(source), lambda: name), 0)
        gradients = self._gradients = Gradients(self._upstream_tensor(self._upstream()))
        return self.first_call(Program(lambda: [there(source), back(gradients.upstream)], lambda: name), 0)

    def _upstream_tensor(self, array: Array) -> Tensor:
        tensor = super()._upstream_tensor(array)
        return keras.ops.convert_to_numpy(tensor) if self._request["layer"] == "ToData" else tensor


def job_for(framework: Framework, request: Json) -> LayerJob:
    return (TransferJob if request["layer"] in ("ToData", "FromData") else LayerJob)(framework, request)
