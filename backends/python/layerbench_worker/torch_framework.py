"""PyTorch's threads, devices and compiler, for the workers with and without Keras. Only those two import this."""

import contextlib
import gc
import os
from collections.abc import Callable
from typing import Any

import torch
from torch._dynamo.utils import counters

from .framework import Framework, Profiled, Program, untold
from .protocol import Json, unsupported
from .system import Settings
from .torch_profile import profile_of


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def first_graph_break() -> str:
    """Why `torch.compile` has left a part of this case to Python, or nothing if it has not."""
    return next((str(each).splitlines()[0] for each in counters["graph_break"]), "")


class TorchFramework(Framework):
    modes = ("eager", "fused")

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.device = "cuda" if settings.is_on_gpu else "cpu"
        self.restore_settings()
        if settings.mode == "fused":
            # So that no case's first call pays for starting the compiler. If it is missing, each case will say so.
            with contextlib.suppress(Exception):
                torch.compile(lambda x: x.sin() + 1)(torch.ones(64, device=self.device))

    def restore_settings(self) -> None:
        torch.set_flush_denormal(True)  # before OpenMP starts its threads, which inherit it
        torch.set_num_threads(self.settings.threads)
        if self.settings.is_on_gpu:
            torch.backends.cuda.matmul.allow_tf32 = torch.backends.cudnn.allow_tf32 = self.settings.data_type == "tf32"
            torch.backends.cudnn.benchmark = True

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

    def synchronize(self, last: Any) -> None:
        if self.settings.is_on_gpu:
            torch.cuda.synchronize()

    def profile(self, job: Profiled, calls: int) -> Json:
        if self.settings.is_on_gpu:
            return untold("PyTorch is profiled only on the CPU. On a GPU, an op's time would be that of its launch.")
        return profile_of(job, calls, is_compiled=self.settings.mode == "fused")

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

    def in_mode(self, function: Callable[..., Any]) -> Callable[..., Any]:
        return function if self.settings.mode == "eager" else torch.compile(function, dynamic=False)

    def program_of(self, call: Callable[[], Any], suffix: str = "") -> Program:
        """For a call of something that `in_mode` has given."""
        return Program(call, lambda: self.way_of_calling() + suffix, lambda: counters["frames"]["total"])

    def way_of_calling(self) -> str:
        """Is known only after the first calls."""
        if self.settings.mode == "eager":
            return "direct call"
        if graphs := counters["stats"]["unique_graphs"]:
            return f"torch.compile, {_counted(graphs, 'graph')}"
        raise unsupported(f"torch.compile captured nothing, and would run it eagerly. {first_graph_break()}".strip())
