"""Keras on one framework, as a backend of the shared service."""

import importlib
import sys
from typing import ClassVar

from layerbench_worker import service
from layerbench_worker.backend import Backend
from layerbench_worker.job import Job
from layerbench_worker.protocol import Json, unsupported
from layerbench_worker.system import Settings

from . import loading
from .framework import KerasFramework


class KerasBackend(Backend[KerasFramework]):
    package = "keras"
    data_types = tuple(loading.DATA_TYPES)
    abilities: ClassVar[Json] = {
        "can_freeze_norms": True,
        "can_quantize": True,
        "can_copy_weights": True,
        "seeded_draws": "copy",
        "workloads": ["layer", "model", "function", "keras"],
    }

    def require_installed(self) -> None:
        loading.require_installed(self.name)

    def load(self, settings: Settings) -> KerasFramework:
        return loading.load(self.name, settings)

    def properties(self) -> Json:
        return {"keras": importlib.import_module("keras").__version__}

    def job_for(self, framework: KerasFramework, request: Json) -> Job:
        from .drawing_job import DrawingJob  # these import Keras, which has to wait for `hello`
        from .function_job import FunctionJob
        from .layer_job import job_for
        from .whole_job import WholeJob

        if "keras" in request:
            return WholeJob(framework, request)
        if "function" in request and framework.settings.data_type != "f32":
            raise unsupported("A function chooses its own data types.")
        make_job = FunctionJob if "function" in request else DrawingJob if "drawing_steps" in request else job_for
        return make_job(framework, request)


def main(arguments: list[str]) -> None:
    if len(arguments) not in (1, 2) or arguments[0] not in loading.ENVIRONMENTS:
        sys.exit(f"Usage: layerbench-worker-keras {'|'.join(loading.ENVIRONMENTS)} [CACHE_FOLDER]")
    service.run(KerasBackend(arguments[0]), *arguments[1:])
