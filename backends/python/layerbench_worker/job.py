"""A case that is prepared in this worker, and the clock that it is timed by."""

import abc
import itertools
from collections.abc import Callable
from time import perf_counter_ns

from .framework import Framework, Program, untold
from .protocol import Json, unsupported

#: torch.compile compiles again in its second call, once it has seen what the first one changed.
_MOST_COMPILING_CALLS = 4


class Job(abc.ABC):
    program: Program

    def __init__(self, framework: Framework) -> None:
        self.framework = framework

    @abc.abstractmethod
    def prepare(self) -> Json:
        """Builds the case and makes its first call."""

    @abc.abstractmethod
    def check(self, request: Json) -> Json: ...

    def convert(self, folder: str) -> Json:
        """Writes the case into the folder in a plainer form, for the backends that cannot take it as it is."""
        raise unsupported("This kind of case has no other form.")

    def profile(self, calls: int, before_call: Callable[[], None]) -> Json:
        return untold("A function has no nodes with names, so it is timed only as a whole.")

    def time_calls(self, before_call: Callable[[], None], count: int) -> list[float]:
        """Of single calls, made as the timed ones are."""
        with self.program.scope():
            return self._take_samples({"samples": count, "calls_per_sample": 1, "lead_in": False}, before_call)

    def call(self) -> object:
        with self.program.scope():
            return self._finished_call()

    def first_call(self, program: Program, setup_ns: int) -> Json:
        """Calls until a call compiles nothing. All those that did compile count as the first call."""
        self.program = program
        times: list[int] = []
        for _ in range(_MOST_COMPILING_CALLS):
            before, start = program.compilations(), perf_counter_ns()
            self.call()
            times.append(perf_counter_ns() - start)
            if program.compilations() == before:
                return {
                    "implementation": program.implementation(),
                    "setup_ns": setup_ns,
                    "first_call_ns": sum(times[:-1] or times),
                }
        if program.substitute:
            program.substitute.trained, program.substitute.reload = program.trained, program.reload
            return self.first_call(program.substitute, setup_ns)
        raise unsupported("It compiles anew in every call, so it has no steady time.")

    def measure(self, request: Json, before_sample: Callable[[], None]) -> Json:
        for _ in range(_MOST_COMPILING_CALLS):
            before = self.program.compilations()
            with self.program.scope():
                samples = self._take_samples(request, before_sample)
            if self.program.compilations() == before:
                return {"samples_ns": samples}
        raise unsupported("It keeps compiling while it is timed, so it has no steady time.")

    def _finished_call(self) -> object:
        result = self.program.call()
        self.framework.synchronize(result)
        return result

    def _take_samples(self, request: Json, before_sample: Callable[[], None]) -> list[float]:
        call, calls = self.program.call, request["calls_per_sample"]
        last_call = call if self.program.waits else self._finished_call
        if request["lead_in"]:
            self.call()
        samples = []
        for _ in range(request["samples"]):
            before_sample()
            start = perf_counter_ns()
            for _ in itertools.repeat(None, calls - 1):
                call()
            last_call()
            samples.append(max(perf_counter_ns() - start, 1) / calls)
        return samples
