"""PyTorch: direct calls, and `torch.compile`."""

import contextlib
import functools
import os
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch._dynamo.utils import counters
from torch.fx.experimental.proxy_tensor import make_fx

from .framework import Framework, Gradients, Licence, Program, Subject, Tensor
from .protocol import Json, unsupported
from .system import Settings


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _dense(subject: Subject) -> Callable[..., Any]:
    if subject.has_several_outputs:
        return lambda *tensors: tuple(each.contiguous() for each in subject.apply(*tensors))
    return lambda *tensors: subject.apply(*tensors).contiguous()


class _HalfPrecisionWatch(torch.overrides.TorchFunctionMode):  # type: ignore[misc]
    has_seen = False

    def __torch_function__(self, op: Callable[..., Any], _: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = op(*args, **(kwargs or {}))
        self.has_seen |= isinstance(result, torch.Tensor) and result.dtype in (torch.float16, torch.bfloat16)
        return result


def _licence_of(function: Callable[..., Any], inputs: Sequence[Any]) -> Licence | None:
    torch.seed()
    state = torch.get_rng_state()
    with _HalfPrecisionWatch() as watch:
        function(*inputs)
    if watch.has_seen:
        return Licence.HALF
    return None if torch.equal(state, torch.get_rng_state()) else Licence.RANDOM


class Torch(Framework):
    modes = ("eager", "fused")

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        torch.set_flush_denormal(True)  # before OpenMP starts its threads, which inherit it
        torch.set_num_threads(settings.threads)
        if settings.is_on_gpu:
            torch.backends.cuda.matmul.allow_tf32 = torch.backends.cudnn.allow_tf32 = False
            torch.backends.cudnn.benchmark = True
        if settings.mode == "fused":
            # So that no case's first call pays for starting the compiler. If it is missing, each case will say so.
            with contextlib.suppress(Exception):
                torch.compile(lambda x: x.sin() + 1)(torch.ones(64, device="cuda" if settings.is_on_gpu else "cpu"))

    def describe(self) -> Json:
        return {
            "version": str(torch.__version__),
            "gpus": [torch.cuda.get_device_name(number) for number in range(torch.cuda.device_count())],
            "properties": {
                "instructions": torch.backends.cpu.get_cpu_capability(),
                "onednn": "on" if torch.backends.mkldnn.is_available() else "off",
                "mkl": "on" if torch.backends.mkl.is_available() else "off",
            },
        }

    def forward(self, subject: Subject, inputs: Sequence[Tensor]) -> Program:
        torch.set_grad_enabled(False)
        program = self._program(functools.partial(self._in_mode(_dense(subject)), *inputs))
        program.plan = lambda: str(make_fx(subject.apply)(*inputs).code)
        return program

    def backward(self, subject: Subject, inputs: Sequence[Tensor], gradients: Gradients) -> Program:
        sources = [inputs[index].requires_grad_() for index in gradients.wanted_inputs]
        sources += [variable.value for variable in subject.trainable]
        run = self._in_mode(_dense(subject))  # compiles its backward pass too

        def step() -> list[Tensor]:
            output = run(*inputs)
            roots, upstream = output, gradients.upstream
            if subject.has_several_outputs:  # one that comes of frozen layers alone has no gradient
                roots, upstream = zip(
                    *(pair for pair in zip(roots, upstream, strict=True) if pair[0].requires_grad), strict=True
                )
            found = [each.contiguous() for each in torch.autograd.grad(roots, sources, upstream)]
            if gradients.optimizer:
                with torch.no_grad():
                    gradients.optimizer.apply(found, subject.trainable)
            return [*output, *found] if subject.has_several_outputs else [output, *found]

        program = self._program(step, ", with autograd")
        program.plan = lambda: str(make_fx(subject.apply)(*inputs).code)
        return program

    def function(self, function: Callable[..., Any], inputs: Sequence[Any]) -> Program:
        run = self._in_mode(function)

        def call() -> Any:
            result = run(*inputs)
            return result.wait() if isinstance(result, torch.Future) else result

        program = self._program(call)
        if self.settings.mode == "fused":
            program.licence = lambda: _licence_of(function, inputs)
        return program

    def synchronize(self, last: Any) -> None:
        if self.settings.is_on_gpu:
            torch.cuda.synchronize()

    def keep_compiled_code_in(self, folder: str) -> None:
        os.environ["TORCHINDUCTOR_CACHE_DIR"] = folder

    def forget(self) -> None:
        torch.set_grad_enabled(True)
        if self.settings.mode == "fused":
            torch.compiler.reset()
            counters.clear()

    def _in_mode(self, function: Callable[..., Any]) -> Callable[..., Any]:
        return function if self.settings.mode == "eager" else torch.compile(function, dynamic=False)

    def _program(self, call: Callable[[], Any], suffix: str = "") -> Program:
        def implementation() -> str:
            if self.settings.mode == "eager":
                return f"direct call{suffix}"
            if graphs := counters["stats"]["unique_graphs"]:
                return f"torch.compile, {_counted(graphs, 'graph')}{suffix}"
            reason = next((f" {each.splitlines()[0]}" for each in counters["graph_break"]), "")
            raise unsupported(f"torch.compile captured nothing, and would run it eagerly.{reason}")

        return Program(call, implementation, lambda: counters["frames"]["total"])


open_framework = Torch
