"""A user's module, from a function or a .pt2 file. It has no reference, so it is held against itself in float64."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from pathlib import Path
from time import perf_counter_ns
from typing import Any

import torch
from layerbench_worker.framework import Profiled, Program
from layerbench_worker.job import Job
from layerbench_worker.protocol import Json, failure_from, summary_of

from . import module_loading
from .module_arranging import Arrangement
from .module_checking import Tensors, direct_answer, numbered
from .module_example import outputs_in
from .module_export import export
from .module_passes import LEARNING_RATE, Step
from .module_state import undoing_changes
from .naming import TOP_LEVEL, module_marking
from .runtime import PyTorch
from .tensors import sketch_of

_TRAINING_NOTES = {"backward": "with autograd", "train": "with autograd and fused Adam"}


class ModuleJob(Job):
    framework: PyTorch
    _arrangement: Arrangement

    def __init__(self, framework: PyTorch, request: Json) -> None:
        super().__init__(framework)
        self._source = request["module"]
        self._pass = request["pass"]
        self._inputs_folder = request.get("inputs_folder", "")
        self._step: Step | None = None

    def prepare(self) -> Json:
        start = perf_counter_ns()
        example, batch = module_loading.load(self._source, self.framework.device)
        setup_ns = perf_counter_ns() - start
        terminals = module_loading.share_inputs(example, self._inputs_folder) if self._inputs_folder else {}
        self.framework.restore_settings()
        torch.set_grad_enabled(True)
        try:
            self._arrangement = Arrangement(example, self.framework)
        except (Exception, SystemExit) as error:
            inputs = f"its inputs' first axis resized to {batch}" if batch else "its example inputs"
            raise module_loading.blamed_on_model(error, self._source, f"It fails with {inputs}.\n") from error
        self._arrangement.choose(is_training=self._pass != "forward")
        try:
            prepared = self.first_call(self._inference() if self._pass == "forward" else self._training(), setup_ns)
        except Exception as error:  # the module has run, so this is the fault of the mode or the pass
            raise failure_from(error, "unsupported", "unsupported", summary_of(error)) from error
        if self._pass == "forward" and self.framework.settings.mode == "eager":
            prepared["first_call_ns"] = self._arrangement.first_call_ns
        return prepared | terminals

    def check(self, request: Json) -> Json:
        self._arrangement.rewind()
        if request.get("direct"):
            judged_type = request.get("judged_dtype", "f32")
            return direct_answer(self._arrangement, self._pass, judged_type, self._source["file"])
        with undoing_changes(self._arrangement.example):
            tensors = self._tensors_of(self._step) if self._step else numbered("output", outputs_in(self.call()))
            return {"tensors": [sketch_of(name, tensor) for name, tensor in tensors.items()]}

    def convert(self, folder: str) -> Json:
        self._arrangement.rewind()
        return {"onnx": export(self._arrangement.example, Path(folder), self._source["file"])}

    def profile(self, calls: int, before_call: Callable[[], None]) -> Json:
        example, time_calls = self._arrangement.example, functools.partial(self.time_calls, before_call)
        marking = module_marking(example.model, example.is_exported)
        job = Profiled(self.program, time_calls, marking, TOP_LEVEL, self._pass == "train", not example.is_exported)
        profile = self.framework.profile(job, calls)
        if any(isinstance(each, torch.jit.ScriptModule) for each in example.model.modules()):
            profile["untold"] += " The modules within a TorchScript module cannot be told apart."
        return profile

    def call(self) -> object:
        self._arrangement.rewind()
        return super().call()

    def _forward(self) -> Callable[[], Any]:
        example = self._arrangement.example
        return functools.partial(self.framework.in_mode(example.model), *example.arguments, **example.keywords)

    def _program_of(self, call: Callable[[], Any], *notes: str) -> Program:
        return self.framework.program_of(call, "".join(f", {note}" for note in (*notes, *self._arrangement.notes)))

    def _inference(self) -> Program:
        autocast = self._arrangement.autocast

        @contextlib.contextmanager
        def scope() -> Iterator[None]:
            with torch.inference_mode(), autocast():
                yield

        program = self._program_of(self._forward())
        program.scope = scope
        return program

    def _training(self) -> Program:
        call, autocast = self._forward(), self._arrangement.autocast

        def forward() -> Any:
            with autocast():
                return call()

        self._step = Step(self._arrangement.example, forward, has_optimizer=self._pass == "train")
        return self._program_of(self._step, _TRAINING_NOTES[self._pass])

    def _tensors_of(self, step: Step) -> Tensors:
        """Of one step with a new optimizer. The weights are put back, so that a direct answer holds for any check."""
        trained = [each.detach() for each in step.weights] if self._pass == "train" else []
        before = [each.clone() for each in trained]
        step.restart_optimizer()
        outputs = [each.detach().clone() for each in outputs_in(self.call())]
        updates = [(new - old) / LEARNING_RATE for new, old in zip(trained, before, strict=True)]
        for weight, old in zip(trained, before, strict=True):
            weight.copy_(old)
        return numbered("output", outputs) | step.gradients() | numbered("weight_update", updates)

    def _take_samples(self, request: Json, before_sample: Callable[[], None]) -> list[float]:
        """Where a state must be restored, each call is timed by itself."""
        if not self._arrangement.start:
            return super()._take_samples(request, before_sample)
        if request["lead_in"]:
            self.call()
        calls = request["calls_per_sample"]
        return [
            sum(self._time_of_call(before_sample if number == 0 else None) for number in range(calls)) / calls
            for _ in range(request["samples"])
        ]

    def _time_of_call(self, beforehand: Callable[[], None] | None) -> int:
        self._arrangement.rewind()
        self.framework.synchronize(None)
        if beforehand:
            beforehand()
        start = perf_counter_ns()
        self._finished_call()
        return max(perf_counter_ns() - start, 1)
