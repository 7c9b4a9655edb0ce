"""PyTorch with this process's settings, and the way to time something on it."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import torch
from layerbench_worker.framework import Program
from layerbench_worker.system import Settings
from layerbench_worker.torch_framework import TorchFramework, first_graph_break

_DATA_TYPES = {"bf16": torch.bfloat16, "f16": torch.float16}


class PyTorch(TorchFramework):
    """`device` and `dtype` are where and in which type it computes. `settings` has the mode and the threads."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.dtype = _DATA_TYPES.get(settings.data_type, torch.float32)
        self.freeze_weights(True)

    def freeze_weights(self, is_on: bool) -> None:
        """Until the next case. Where no gradients are recorded, the compiler can then fold and pack them."""
        if self.settings.mode == "fused":
            torch._inductor.config.freezing = is_on

    def forget(self) -> None:
        super().forget()
        self.freeze_weights(True)

    def inference(self, function: Callable[..., Any], inputs: Sequence[Any], suffix: str = "") -> Program:
        """Times `function(*inputs)` in this mode, under `torch.inference_mode`. `suffix` ends its implementation."""
        program = self.program_of(functools.partial(self.in_mode(function), *inputs), suffix)
        program.scope = torch.inference_mode
        return program

    def program_of(self, call: Callable[[], Any], suffix: str = "") -> Program:
        program = super().program_of(call, suffix)
        program.waits = not self.settings.is_on_gpu
        return program

    def way_of_calling(self) -> str:
        way = super().way_of_calling()
        if self.settings.mode == "fused" and (reason := first_graph_break()):
            return f"{way}, and the rest eagerly ({reason})"
        return way
