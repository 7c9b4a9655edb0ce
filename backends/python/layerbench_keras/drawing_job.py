"""A case that trains with dropout or noise. No framework can be given its draws, so a second program is checked."""

import contextlib
from collections.abc import Callable

from layerbench_worker.framework import Program
from layerbench_worker.protocol import FailureError, Json

from .framework import Gradients, KerasFramework
from .given_draws import GivenDraws
from .layer_job import LayerJob


class DrawingJob(LayerJob):
    def __init__(self, framework: KerasFramework, request: Json) -> None:
        super().__init__(framework, request)
        self._copy: tuple[GivenDraws, Program, Gradients | None] | None = None

    def measure(self, request: Json, before_sample: Callable[[], None]) -> Json:
        self._copy = None
        return super().measure(request, before_sample)

    def check(self, request: Json) -> Json:
        if "probe" not in request:
            return super().check(request)
        probe = LayerJob(self.framework, request["probe"])
        probe.prepare()
        return probe.check(request)

    def _sketches(self, request: Json) -> list[Json]:
        if request.get("own_draws"):
            return super()._sketches(request)
        timed = self.program, self._gradients
        try:
            draws, self.program, self._gradients = self._copy = self._copy or self._make_copy()
            with draws.in_place():
                return super()._sketches(request)
        finally:
            # TensorFlow's auto-clustering records every call until a program is asked what it has compiled.
            with contextlib.suppress(FailureError):
                self.program.implementation()
            self.program, self._gradients = timed

    def _make_copy(self) -> tuple[GivenDraws, Program, Gradients | None]:
        """Of the same layers and weights, and in the same mode."""
        draws = GivenDraws(self._built, self._request["drawing_steps"])
        program = self._program_of(draws.subject(), draws.tensors)
        return draws, program, self._gradients
