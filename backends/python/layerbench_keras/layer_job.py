"""A Keras layer or model on given data."""

import dataclasses
import itertools
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from time import perf_counter_ns
from types import ModuleType
from typing import Any, ClassVar

import keras
import numpy as np
from layerbench_worker.case_job import CaseJob
from layerbench_worker.framework import Program, Tensor, untold
from layerbench_worker.protocol import FailureError, Json, failure_from, summary_of, unsupported
from layerbench_worker.seeded import Array, Stream

from . import language, layers, training
from .framework import Gradients, KerasFramework, Subject
from .profiling import TOP_LEVEL, profile_by_layer
from .quantized import QuantizedKernel

#: The copy that each transfer makes, and the one that its gradient takes back.
_TRANSFERS = {
    "ToData": (keras.ops.convert_to_numpy, keras.ops.convert_to_tensor),
    "FromData": (keras.ops.convert_to_tensor, keras.ops.convert_to_numpy),
}


def _tensor_of(array: Array, description: Json) -> Tensor:
    return keras.ops.cast(keras.ops.convert_to_tensor(array), layers.element_type(description))


def _array_of(tensor: Tensor) -> Array:
    return np.asarray(keras.ops.convert_to_numpy(tensor), np.float32)


class LayerJob(CaseJob):
    arrays: ClassVar[ModuleType] = np
    framework: KerasFramework

    def __init__(self, framework: KerasFramework, request: Json) -> None:
        super().__init__(framework, request)
        self._gradients: Gradients | None = None
        #: The calls take these in turn with the first, so that its weights come from memory.
        self._others: list[layers.Built] = []

    def prepare(self) -> Json:
        """The catalogue lets only legal cases through, so an exception here is a limit of the framework."""
        try:
            start = perf_counter_ns()
            inputs = self._request["inputs"]
            request = self._request if self.framework.can_use_cudnn_cells() else layers.without_cudnn(self._request)
            self._built = layers.build(request, inputs[: -len(self._outputs)] if self._training else inputs)
            setup_ns = perf_counter_ns() - start
            copies = self._request.get("copies", 1) if self._request["pass"] == "forward" else 1
            if copies > self.framework.most_copies():
                raise unsupported(f"Making {copies} copies of its weights would take too long. Add --weights cached.")
            self._others = [layers.build(request, inputs) for _ in range(copies - 1)]
            self._load_weights()
            prepared = self.first_call(self._program_of(self._built.subject), setup_ns)
            if self._others:
                self._rotate()
        except Exception as error:
            raise failure_from(error, "unsupported", "unsupported", summary_of(error)) from error
        if maths := [each.math for each in self._built.weights if isinstance(each, QuantizedKernel)]:
            prepared["quantized_math"] = max(maths, key=lambda each: each != "dequantized")
        return prepared | ({"origin": "composed"} if self._request["layer"] in language.LAYERS else {})

    def _rotate(self) -> None:
        first, calls = self.program, [self.program.call]
        for other in self._others:
            self.first_call(
                self._program_of(dataclasses.replace(other.subject, compiled=self._built.subject.compiled)), 0
            )
            calls.append(self.program.call)
        turns = itertools.cycle(calls)
        self.program = dataclasses.replace(first, call=lambda: next(turns)())

    def profile(self, calls: int, before_call: Callable[[], None]) -> Json:
        top_name = TOP_LEVEL if "model" in self._request else self._request["layer"]
        names = {layer: name for built in (self._built, *self._others) for layer, name in built.names.items()}
        return profile_by_layer(self, names, top_name, bool(self._training), calls, before_call)

    def _results(self) -> Iterable[Array]:
        results: Any = self.call()
        return map(_array_of, results if self._gradients or len(self._outputs) > 1 else [results])

    def _scoped_results(self, scope: Json) -> Iterable[Array]:
        if not self._gradients:
            return self._results()
        if self._training:
            self._load_weights()
            training.restart(self._gradients.optimizer)
            self.program.reload()
        whole, self._gradients.upstream = self._gradients.upstream, self._upstream(scope)
        for _ in range(scope.get("steps", 1)):
            results = self._results()
        self._gradients.upstream = whole
        return results

    def _trained_weights(self) -> Iterable[Array]:
        return map(_array_of, self.program.trained() if self.program.trained else self._built.subject.trainable)

    def _read(self, file: Path) -> Array:
        return np.load(file, allow_pickle=False)

    def _write(self, file: Path, array: Array) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        np.save(file, np.asarray(array, order="C"))

    def _load_weights(self) -> None:
        weights = self._built.weights
        theirs = [list(weight.shape) for weight in weights]
        ours = [description["shape"] for description in self._request["weights"]]
        if theirs != ours:
            raise FailureError("failed", "library_error", f"Keras's weights have the shapes {theirs}, not {ours}.")
        everyones = zip(weights, *(other.weights for other in self._others), strict=True)
        for number, (copies, description) in enumerate(zip(everyones, self._request["weights"], strict=True)):
            given = self._given(description, Stream.WEIGHT, number)
            for weight in copies:  # each gets an array of its own, which a framework may keep as it is
                weight.assign(given.astype(np.float32 if "float" in weight.dtype else weight.dtype))
                self.framework.synchronize(weight.value)
        for layer in (layer for built in (self._built, *self._others) for layer in built.layers):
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
        tensors = [self._upstream_tensor(self._given_upstream(number, scope)) for number in range(len(self._outputs))]
        return tuple(tensors) if len(tensors) > 1 else tensors[0]

    def _upstream_tensor(self, array: Array) -> Tensor:
        return _tensor_of(array, self._request["output"])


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

    def profile(self, calls: int, before_call: Callable[[], None]) -> Json:
        return untold("A transfer is a single copy, with no nodes in it.")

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
