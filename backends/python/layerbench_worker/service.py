"""Answers the protocol's requests for one backend."""

import gc
import hashlib
import os
import sys
from collections.abc import Callable
from typing import Any

from .backend import Backend
from .description import description_of, offer_of
from .framework import Framework
from .job import Job
from .protocol import VERSION, FailureError, Json, serve, unsupported
from .system import CacheEvictor, Settings, plain_path, return_freed_memory, settle_allocator


class Service:
    def __init__(self, backend: Backend[Any], cache_folder: str) -> None:
        self._backend = backend
        self._cache_folder = cache_folder
        self._framework: Framework | None = None
        self._job: Job | None = None
        self._before_sample: Callable[[], None] = lambda: None

    def hello(self, request: Json) -> Json:
        if request.get("protocol") != VERSION:
            raise FailureError("failed", "protocol_error", f"This worker speaks protocol version {VERSION}.")
        self._backend.require_installed()
        if "device" not in request:
            return offer_of(self._backend, self._cache_folder)
        if self._backend.package in sys.modules:
            raise FailureError("failed", "protocol_error", "A framework's settings are fixed once it is imported.")

        cpus, scratch_folder = request.get("cpus", []), plain_path(request.get("scratch_folder", ""))
        settings = Settings(
            request["device"], request["mode"], request["threads"], cpus, scratch_folder, request["dtype"]
        )
        settle_allocator()
        framework = self._backend.load(settings)
        description = description_of(self._backend, framework)
        lacks_device = settings.device != "cpu" and len(description["devices"]) == 1
        lacks_type = settings.data_type not in description["dtypes"] or (
            settings.data_type == "tf32" and not settings.is_on_gpu
        )
        if lacks_device or lacks_type or settings.mode not in framework.modes:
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
        self.release(request)
        if scratch_folder := self._framework.settings.scratch_folder:
            name = hashlib.sha256(f"{request['case']} {request['pass']}".encode()).hexdigest()[:16]
            self._framework.keep_compiled_code_in(os.path.join(scratch_folder, name))
        job = self._backend.job_for(self._framework, request)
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

    def profile(self, request: Json) -> Json:
        profile = self._prepared().profile(request["calls"], self._before_sample)
        return_freed_memory()
        return profile

    def convert(self, request: Json) -> Json:
        return self._prepared().convert(request["folder"])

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


def run(backend: Backend[Any], cache_folder: str = "") -> None:
    """The whole life of a worker. Its description is cached in the folder, if there is one."""
    service = Service(backend, cache_folder)
    kinds = ("hello", "prepare", "check", "measure", "profile", "convert", "release")
    serve({kind: getattr(service, kind) for kind in kinds})
