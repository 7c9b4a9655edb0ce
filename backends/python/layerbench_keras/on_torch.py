"""PyTorch: direct calls, and `torch.compile`."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, cast

import torch
from layerbench_worker.framework import Licence, Program, Tensor
from layerbench_worker.torch_framework import TorchFramework
from torch.fx.experimental.proxy_tensor import make_fx
from torch.utils._device import _device_constructors

from .framework import Gradients, KerasFramework, Subject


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


class Torch(TorchFramework, KerasFramework):
    def forward(self, subject: Subject, inputs: Sequence[Tensor]) -> Program:
        torch.set_grad_enabled(False)
        program = self.program_of(functools.partial(self.in_mode(_dense(subject)), *inputs))
        program.plan = lambda: str(make_fx(subject.apply)(*inputs).code)
        return program

    def backward(self, subject: Subject, inputs: Sequence[Tensor], gradients: Gradients) -> Program:
        sources = [inputs[index].requires_grad_() for index in gradients.wanted_inputs]
        sources += [variable.value for variable in subject.trainable]
        run = self.in_mode(_dense(subject))  # compiles its backward pass too

        def step() -> list[Tensor]:
            output = run(*inputs)
            roots, upstream = output, gradients.upstream
            if subject.has_several_outputs:  # one that comes of frozen layers alone has no gradient
                roots, upstream = zip(
                    *(pair for pair in zip(roots, upstream, strict=True) if pair[0].requires_grad), strict=True
                )
            found = [
                each.contiguous() for each in torch.autograd.grad(roots, sources, upstream, materialize_grads=True)
            ]
            if gradients.optimizer:
                with torch.no_grad():
                    gradients.optimizer.apply(found, subject.trainable)
            return [*output, *found] if subject.has_several_outputs else [output, *found]

        program = self.program_of(step, ", with autograd")
        program.plan = lambda: str(make_fx(subject.apply)(*inputs).code)
        return program

    def function(self, function: Callable[..., Any], inputs: Sequence[Any]) -> Program:
        run = self.in_mode(function)

        def call() -> Any:
            result = run(*inputs)
            return result.wait() if isinstance(result, torch.Future) else result

        program = self.program_of(call)
        if self.settings.mode == "fused":
            program.licence = lambda: self._licence_of(function, inputs)
        elif self.settings.is_on_gpu:
            program.streamline = lambda: self._drop_idle_default_device(function, inputs)
        return program

    def is_on_host(self, tensor: Tensor) -> bool:
        return bool(tensor.device.type == "cpu")

    def most_copies(self) -> int:
        """torch.compile would take seconds for each."""
        return super().most_copies() if self.settings.mode == "eager" else 1

    def expect_function(self) -> None:
        if self.settings.is_on_gpu:
            torch.set_default_device(self.device)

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


open_framework = Torch
