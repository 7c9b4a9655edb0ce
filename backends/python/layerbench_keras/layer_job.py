"""A layer or a model on given data, with the answer that is held against the reference's."""

from collections.abc import Callable, Sequence
from pathlib import Path
from time import perf_counter_ns
from typing import Any, NamedTuple

import keras
import numpy as np
from layerbench_worker.framework import Program, Tensor
from layerbench_worker.job import Job
from layerbench_worker.protocol import FailureError, Json, failure_from, summary_of, unsupported
from layerbench_worker.seeded import Array, Stream, seeded_tensor, sketch_of

from . import layers, training
from .framework import Gradients, KerasFramework, Subject

_FOLDERS = {Stream.INPUT: "inputs", Stream.WEIGHT: "weights", Stream.UPSTREAM: "upstream"}
#: The copy that each transfer makes, and the one that its gradient takes back.
_TRANSFERS = {
    "ToData": (keras.ops.convert_to_numpy, keras.ops.convert_to_tensor),
    "FromData": (keras.ops.convert_to_tensor, keras.ops.convert_to_numpy),
}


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


def _save(folder: str | None, file: str, tensor: Array) -> None:
    if folder:
        Path(folder, file).parent.mkdir(parents=True, exist_ok=True)
        np.save(Path(folder, file), np.asarray(tensor, order="C"))


class Part(NamedTuple):
    name: str
    description: Json
    file: str


class LayerJob(Job):
    framework: KerasFramework

    def __init__(self, framework: KerasFramework, request: Json) -> None:
        super().__init__(framework)
        self._request = request
        self._outputs: list[Json] = request.get("outputs", [request["output"]])
        self._training: Json | None = request.get("training")
        self._gradients: Gradients | None = None

    def prepare(self) -> Json:
        """The catalogue lets only legal cases through, so an exception here is a limit of the framework."""
        try:
            start = perf_counter_ns()
            inputs = self._request["inputs"]
            request = self._request if self.framework.can_use_cudnn_cells() else layers.without_cudnn(self._request)
            self._built = layers.build(request, inputs[: -len(self._outputs)] if self._training else inputs)
            setup_ns = perf_counter_ns() - start
            self._load_weights()
            return self.first_call(self._program_of(self._built.subject), setup_ns)
        except Exception as error:
            raise failure_from(error, "unsupported", "unsupported", summary_of(error)) from error

    def check(self, request: Json) -> Json:
        if "draws" in request:
            return {"examples": [], "silenced": [], "tensors": self._drawn(**request["draws"])}
        sketches = self._sketches(request)
        if folder := request.get("folder"):
            Path(folder, "plan.txt").write_text(self._plan(), encoding="utf-8")
        return {"examples": request["examples"], "silenced": request["silenced"], "tensors": sketches}

    def _sketches(self, request: Json) -> list[Json]:
        folder, sketches = request.get("folder"), []
        for part, result in zip(self._parts(), self._results(request), strict=False):
            tensor = _array_of(result)
            if list(tensor.shape) != part.description["shape"]:
                continue  # which fails the check, by name
            _save(folder, part.file, tensor)
            # The examples that are not compared must be numbers all the same.
            if part.description["per_example"] and request["examples"] and np.isfinite(tensor).all():
                tensor = tensor[request["examples"]]
            sketches.append(sketch_of(np, part.name, tensor))
        if self._training:
            sketches += self._updates(self._training["learning_rate"], folder)
        return sketches

    def _results(self, scope: Json) -> Any:
        if not self._gradients:
            return self.call() if len(self._outputs) > 1 else [self.call()]
        if self._training:
            self._load_weights()
            training.restart(self._gradients.optimizer)
            self.program.reload()
        whole, self._gradients.upstream = self._gradients.upstream, self._upstream(scope)
        for _ in range(scope.get("steps", 1)):
            results = self.call()
        self._gradients.upstream = whole
        return results

    def _updates(self, learning_rate: float, folder: str | None) -> list[Json]:
        trainable = [each for each in enumerate(self._request["weights"]) if each[1]["differentiable"]]
        trained = self.program.trained() if self.program.trained else self._built.subject.trainable
        sketches = []
        for number, ((position, description), weight) in enumerate(zip(trainable, trained, strict=True)):
            tensor = _array_of(weight)
            _save(folder, f"updated/weight_{number}.npy", tensor)
            change: Any = np.subtract(tensor, self._given(description, Stream.WEIGHT, position))
            sketches.append(sketch_of(np, f"weight_update_{number}", np.asarray(change / learning_rate)))
        return sketches

    def _plan(self) -> str:
        try:
            return self.program.plan() or "It is called directly.\n"
        except Exception as error:
            return f"The framework could not write out what it runs: {summary_of(error)}\n"

    def _drawn(self, calls: int, positions: list[int]) -> list[Json]:
        """In place of sketches: the elements at the positions, call after call."""
        tensors: list[Json] = [{"name": part.name, "finite": True, "norm": 0, "sketch": []} for part in self._parts()]
        indices = np.array(positions)
        for _ in range(calls):
            results: Any = self.call() if self._gradients else [self.call()]
            for tensor, result in zip(tensors, results, strict=False):
                elements = _array_of(result).reshape(-1)
                tensor["size"] = elements.size
                tensor["finite"] &= bool(np.isfinite(elements).all())
                tensor["sketch"] += np.nan_to_num(elements.take(indices, mode="clip")).tolist()
        return tensors

    def _given(self, description: Json, stream: Stream, number: int = 0) -> Array:
        if folder := self._request.get("tensor_folder"):
            stored: Array = np.load(Path(folder, _FOLDERS[stream], f"{number}.npy"), allow_pickle=False)
            return stored
        return seeded_tensor(np, description, stream, number)

    def _load_weights(self) -> None:
        weights = self._built.weights
        theirs = [list(weight.shape) for weight in weights]
        ours = [description["shape"] for description in self._request["weights"]]
        if theirs != ours:
            raise FailureError("failed", "library_error", f"Keras's weights have the shapes {theirs}, not {ours}.")
        for number, (weight, description) in enumerate(zip(weights, self._request["weights"], strict=True)):
            weight.assign(
                self._given(description, Stream.WEIGHT, number).astype(
                    np.float32 if "float" in weight.dtype else weight.dtype
                )
            )
            self.framework.synchronize(weight.value)
        for layer in self._built.layers:
            if isinstance(layer, keras.layers.Normalization):  # it computes with copies of its weights
                layer.finalize_state()

    def _program_of(self, subject: Subject, leading: Sequence[Tensor] = ()) -> Program:
        """The subject takes the `leading` tensors before the case's inputs."""
        described = list(enumerate(self._request["inputs"]))
        inputs = [*leading, *(_tensor_of(self._given(each, Stream.INPUT, number), each) for number, each in described)]
        self.framework.synchronize(inputs)
        if self._request["pass"] == "forward":
            return self.framework.forward(subject, inputs)
        wanted = [len(leading) + number for number, each in described if each["differentiable"]]
        self._gradients = Gradients(self._upstream(), wanted)
        self.framework.synchronize(self._gradients.upstream)
        if self._training:
            self._gradients.optimizer = training.optimizer_for(subject, self._training)
            subject = training.with_losses(subject, self._training["losses"])
        return self.framework.backward(subject, inputs, self._gradients)

    def _upstream(self, scope: Json | None = None) -> Any:
        tensors = []
        for number, description in enumerate(self._outputs):
            array = self._given(description, Stream.UPSTREAM, number)
            tensors.append(self._upstream_tensor(scoped_upstream(array, scope) if scope else array))
        return tuple(tensors) if len(tensors) > 1 else tensors[0]

    def _upstream_tensor(self, array: Array) -> Tensor:
        return _tensor_of(array, self._request["output"])

    def _parts(self) -> list[Part]:
        parts = [Part(f"output_{number}", each, f"outputs/{number}.npy") for number, each in enumerate(self._outputs)]
        for kind in ("input", "weight") if self._gradients else ():
            differentiable = enumerate(each for each in self._request[f"{kind}s"] if each["differentiable"])
            parts += [Part(f"{kind}_gradient_{n}", each, f"gradients/{kind}_{n}.npy") for n, each in differentiable]
        return parts


class TransferJob(LayerJob):
    """A copy to or from the host. No mode can compile that, so each makes direct calls."""

    def prepare(self) -> Json:
        if self._training:
            raise unsupported("It has no weights to train.")
        there, back = _TRANSFERS[self._request["layer"]]
        description = self._request["inputs"][0]
        source = back(_tensor_of(self._given(description, Stream.INPUT), description))
        name = f"keras.ops.{there.__name__}, called directly"
        there, back = self._anew_in_each_call(there), self._anew_in_each_call(back)
        if self._request["pass"] == "forward":
            return self.first_call(Program(lambda: there(source), lambda: name), 0)
        gradients = self._gradients = Gradients(self._upstream())
        return self.first_call(Program(lambda: [there(source), back(gradients.upstream)], lambda: name), 0)

    def _anew_in_each_call(self, copy: Callable[[Any], Any]) -> Callable[[Any], Any]:
        """JAX and TensorFlow keep what they have fetched from a GPU, and would transfer it only once."""
        if copy is not keras.ops.convert_to_numpy or not self.framework.settings.is_on_gpu:
            return copy
        return lambda tensor: copy(self.framework.without_host_copy(tensor))

    def _upstream_tensor(self, array: Array) -> Tensor:
        there, _ = _TRANSFERS[self._request["layer"]]
        return there(super()._upstream_tensor(array))


def job_for(framework: KerasFramework, request: Json) -> LayerJob:
    return (TransferJob if request["layer"] in _TRANSFERS else LayerJob)(framework, request)
