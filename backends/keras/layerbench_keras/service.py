"""Answers the protocol's requests for one framework."""

import gc
import hashlib
import os
import sys
from collections.abc import Callable

from . import loading
from .description import description_of, offer_of
from .framework import Framework
from .job import Job
from .protocol import VERSION, FailureError, Json, serve, unsupported
from .system import CacheEvictor, Settings, plain_path, return_freed_memory, settle_allocator


class Service:
    def __init__(self, name: str, cache_folder: str = "") -> None:
        self._name = name
        self._cache_folder = cache_folder
        self._framework: Framework | None = None
        self._job: Job | None = None
        self._before_sample: Callable[[], None] = lambda: None

    def hello(self, request: Json) -> Json:
        if request.get("protocol") != VERSION:
            raise FailureError("failed", "protocol_error", f"This worker speaks protocol version {VERSION}.")
        loading.require_installed(self._name)
        if "device" not in request:
            return offer_of(self._name, self._cache_folder)
        if "keras" in sys.modules:
            raise FailureError("failed", "protocol_error", "A framework's settings are fixed once it is imported.")

        cpus, scratch_folder = request.get("cpus", []), plain_path(request.get("scratch_folder", ""))
        settings = Settings(
            request["device"], request["mode"], request["threads"], cpus, scratch_folder, request["dtype"]
        )
        settle_allocator()
        framework = loading.load(self._name, settings)
        description = description_of(self._name, framework)
        lacks_device = settings.device != "cpu" and len(description["devices"]) == 1
        if lacks_device or settings.mode not in framework.modes or request["dtype"] not in description["dtypes"]:
            raise unsupported(f"It does not offer mode {settings.mode} with {request['dtype']} on {settings.device}.")
        if size := request.get("eviction_bytes"):
            if settings.is_on_gpu:
                raise unsupported("It cannot empty a GPU's caches.")
            self._before_sample = CacheEvictor(size, cpus or sorted(os.sched_getaffinity(0)))
        self._framework = framework
        # Otherwise the collector would now and then walk through all that was imported, in the middle of a sample.
        gc.freeze()
        return description

    def prepare(self, request: Json) -> Json:
        if not self._framework:
            raise FailureError("failed", "protocol_error", "'prepare' needs a 'hello' that names a device.")
        from .drawing_job import DrawingJob  # these import Keras, which has to wait for `hello`
        from .function_job import FunctionJob
        from .layer_job import job_for

        self.release(request)
        if scratch_folder := self._framework.settings.scratch_folder:
            name = hashlib.sha256(f"{request['case']} {request['pass']}".encode()).hexdigest()[:16]
            self._framework.keep_compiled_code_in(os.path.join(scratch_folder, name))
        if "function" in request and self._framework.settings.data_type != "f32":
            raise unsupported("A function chooses its own data types.")
        make_job = FunctionJob if "function" in request else DrawingJob if "drawing_steps" in request else job_for
        job: Job = make_job(self._framework, request)
        prepared = job.prepare()
        self._job = job
        return_freed_memory()
        return prepared

    def check(self, request: Json) -> Json:
        answer = self._prepared().check(request)
        return_freed_memory()
        return answer

    def measure(self, request: Json) -> Json:
        return self._prepared().measure(request, self._before_sample)

    def release(self, _: Json) -> Json:
        self._job = None
        if self._framework:
            self._framework.forget()
        return_freed_memory()
        return {}

    def _prepared(self) -> Job:
        if not self._job:
            raise FailureError("failed", "protocol_error", "No case is prepared.")
        return self._job


def main(arguments: list[str]) -> None:
    if len(arguments) not in (1, 2) or arguments[0] not in loading.ENVIRONMENTS:
        sys.exit(f"Usage: layerbench-worker-keras {'|'.join(loading.ENVIRONMENTS)} [CACHE_FOLDER]")
    service = Service(*arguments)
    serve({kind: getattr(service, kind) for kind in ("hello", "prepare", "check", "measure", "release")})
