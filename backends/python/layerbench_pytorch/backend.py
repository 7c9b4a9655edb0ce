"""PyTorch with nothing in between, as a backend of the shared service."""

import importlib.util
import os
import sys
from typing import TYPE_CHECKING, ClassVar

from layerbench_worker import libraries, service
from layerbench_worker.backend import Backend
from layerbench_worker.job import Job
from layerbench_worker.protocol import Json
from layerbench_worker.system import Settings, confine

if TYPE_CHECKING:
    from .runtime import PyTorch


class PyTorchBackend(Backend["PyTorch"]):
    package = "torch"
    data_types = ("f32", "bf16", "f16", "tf32")
    abilities: ClassVar[Json] = {
        "can_freeze_norms": True,
        "can_quantize": True,
        "can_copy_weights": True,
        "seeded_draws": "copy",
        "wants_graph": True,
        "workloads": ["layer", "model", "module"],
    }

    def require_installed(self) -> None:
        if not importlib.util.find_spec("torch"):
            raise libraries.not_installed("torch")

    def load(self, settings: Settings) -> "PyTorch":
        confine(settings)
        os.environ.update(libraries.torch_environment(settings))
        with libraries.importing():
            from .runtime import PyTorch

            return PyTorch(settings)

    def properties(self) -> Json:
        return {}

    def job_for(self, framework: "PyTorch", request: Json) -> Job:
        if "module" in request:  # the jobs import PyTorch, which has to wait for `hello`
            from .module_job import ModuleJob

            return ModuleJob(framework, request)
        from .graph_job import GraphJob

        return GraphJob(framework, request)


def main(arguments: list[str]) -> None:
    if len(arguments) not in (1, 2) or arguments[0] != "pytorch":
        sys.exit("Usage: layerbench-worker-pytorch pytorch [CACHE_FOLDER]")
    service.run(PyTorchBackend(arguments[0]), *arguments[1:])
