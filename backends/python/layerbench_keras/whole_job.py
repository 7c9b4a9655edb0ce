"""A layer or a model that only Keras can build. It has no reference, so it is held against itself in float64."""

from collections.abc import Callable
from time import perf_counter_ns

import numpy as np
from layerbench_worker.job import Job
from layerbench_worker.protocol import Json, failure_from, summary_of, traceback_end, unsupported
from layerbench_worker.seeded import Array, sketch_of

from .framework import KerasFramework
from .profiling import TOP_LEVEL, profile_by_layer
from .whole_building import MODEL_ERROR, Whole, build, inner_layers, keep_activations_ordinary
from .whole_checking import assign, direct_answer, values_of
from .whole_passes import WholePass
from .whole_sharing import input_sketches, with_shared_inputs


class WholeJob(Job):
    framework: KerasFramework
    _whole: Whole
    _work: WholePass
    _start: list[Array]

    def __init__(self, framework: KerasFramework, request: Json) -> None:
        super().__init__(framework)
        self._source = request["keras"] | {"is_half": framework.settings.data_type != "f32"}
        self._pass = request["pass"]
        self._inputs_folder = request.get("inputs_folder", "")

    def prepare(self) -> Json:
        start = perf_counter_ns()
        try:
            self._whole = build(self._source, self._pass != "forward")
        except (Exception, SystemExit) as error:
            if "file" in self._source:
                raise failure_from(error, "failed", MODEL_ERROR, traceback_end(error, self._source["file"])) from error
            raise failure_from(error, "unsupported", "unsupported", summary_of(error)) from error
        setup_ns = perf_counter_ns() - start
        self.framework.restore_settings()
        if self._inputs_folder and "file" in self._source:
            self._whole = with_shared_inputs(self._whole, self._inputs_folder)
        try:
            if "config" in self._source:
                keep_activations_ordinary(self._whole)
            self._start = values_of(self._whole)
            optimizer = self._source.get("optimizer", "Adam") if self._pass == "train" else None
            self._work = WholePass(self.framework, self._whole, self._pass, optimizer)
            prepared = self.first_call(self._work.program, setup_ns)
            return prepared | (input_sketches(self._whole.inputs) if self._inputs_folder else {})
        except Exception as error:
            raise failure_from(error, "unsupported", "unsupported", summary_of(error)) from error

    def check(self, request: Json) -> Json:
        if request.get("direct"):
            return self._direct_answer()
        assign(self._whole, self._start)  # the first calls may have trained it, or changed its state
        self.program.reload()
        return {"tensors": [sketch_of(np, name, array) for name, array in self._work.named(self.call()).items()]}

    def profile(self, calls: int, before_call: Callable[[], None]) -> Json:
        names = {each: self._source.get("layer", each.name) for each in inner_layers(self._whole.layer)}
        return profile_by_layer(self, names, TOP_LEVEL, self._pass == "train", calls, before_call)

    def _direct_answer(self) -> Json:
        try:
            return direct_answer(self.framework, self._source, self._pass, self._whole, self._start)
        except Exception as error:
            failure = failure_from(error, "unsupported", "", f"It does not run in float64. {summary_of(error)}")
            # A want of memory for the copy, too, costs only the check.
            raise unsupported(failure.detail) from error
