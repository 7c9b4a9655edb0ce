"""PyTorch: direct calls, and `torch.compile`."""

import contextlib
import functools
import gc
import os
from collections.abc import Callable, Sequence
from typing import Any, cast

import torch
from layerbench_worker.framework import Framework, Gradients, Licence, Program, Subject, Tensor
from layerbench_worker.protocol import Json, unsupported
from layerbench_worker.system import Settings
from torch._dynamo.utils import counters
from torch.fx.experimental.proxy_tensor import make_fx
from torch.utils._device import _device_constructors


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _dense(subject: Subject) -> Callable[..., Any]:
    if subject.has_several_outputs:
        return lambda *tensors: tuple(each.contiguous() for each in subject.apply(*tensors))
    return lambda *tensors: subject.apply(*tensors).contiguous()


class _Watch(torch.overrides.TorchFunctionMode):  # type: ignore[misc]
    has_seen_halves = False
    #: Whether an op has made a tensor, and was not told where.
    needs_default_device = False

    def __torch_function__(self, op: Callable[..., Any], _: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        result = op(*args, **kwargs)
        self.has_seen_halves |= isinstance(result, torch.Tensor) and result.dtype in (torch.float16, torch.bfloat16)
        self.needs_default_device |= op in _device_constructors() and kwargs.get("device") is None
        return result


def _watched(function: Callable[..., Any], inputs: Sequence[Any]) -> _Watch:
    with _Watch() as watch:
        function(*inputs)
    return cast(_Watch, watch)


class Torch(Framework):
    modes = ("eager", "fused")

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.device = "cuda" if settings.is_on_gpu else "cpu"
        torch.set_flush_denormal(True)  # before OpenMP starts its threads, which inherit it
        torch.set_num_threads(settings.threads)
        if settings.is_on_gpu:
            torch.backends.cuda.matmul.allow_tf32 = torch.backends.cudnn.allow_tf32 = False
            torch.backends.cudnn.benchmark = True
        if settings.mode == "fused":
            # So that no case's first call pays for starting the compiler. If it is missing, each case will say so.
            with contextlib.suppress(Exception):
                torch.compile(lambda x: x.sin() + 1)(torch.ones(64, device=self.device))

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
            program.licence = lambda: self._licence_of(function, inputs)
        elif self.settings.is_on_gpu:
            program.streamline = lambda: self._drop_idle_default_device(function, inputs)
        return program

    def synchronize(self, last: Any) -> None:
        if self.settings.is_on_gpu:
            torch.cuda.synchronize()

    def is_on_host(self, tensor: Tensor) -> bool:
        return bool(tensor.device.type == "cpu")

    def expect_function(self) -> None:
        if self.settings.is_on_gpu:
            torch.set_default_device(self.device)

    def keep_compiled_code_in(self, folder: str) -> None:
        os.environ["TORCHINDUCTOR_CACHE_DIR"] = folder

    def forget(self) -> None:
        torch.set_grad_enabled(True)
        if self.settings.mode == "fused":
            torch.compiler.reset()
            counters.clear()
        if self.settings.is_on_gpu:
            torch.set_default_device(None)
            gc.collect()
            torch.cuda.empty_cache()  # or the rivals would lack that memory while this worker is frozen

    def _drop_idle_default_device(self, function: Callable[..., Any], inputs: Sequence[Any]) -> None:
        """A default device sends every op through Python, which a script that places its tensors does not pay for."""
        if not _watched(function, inputs).needs_default_device:
            torch.set_default_device(None)

    def _licence_of(self, function: Callable[..., Any], inputs: Sequence[Any]) -> Licence | None:
        def generator_states() -> list[Tensor]:
            return [torch.get_rng_state(), *([torch.cuda.get_rng_state()] if self.settings.is_on_gpu else [])]

        torch.seed()
        states = generator_states()
        if _watched(function, inputs).has_seen_halves:
            return Licence.HALF
        return None if all(map(torch.equal, states, generator_states())) else Licence.RANDOM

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
