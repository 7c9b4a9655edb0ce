"""Profiles a job with the tracer that JAX and TensorFlow share, by turns with plain calls."""

import contextlib
import functools
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any
from unittest import mock

from layerbench_worker.framework import Profiled, untold
from layerbench_worker.marks import MARK
from layerbench_worker.protocol import Json

from .trace_ops import OpRun, Scopes, TraceEvent, compiled_runs, eager_runs, graph_runs, ops_of_hlo, times_of

_CALL = "layerbench call"
#: A trace holds every op of every call, and is read in Python.
_MOST_CALLS = 10
_SHARED_UNTOLD = "The tracer's own cost is in the rows. Ops that run at the same time share that time equally."
_MODE_UNTOLD = {
    "eager": " The ops of a backward pass and of an optimizer are not told apart by layer.",
    "autocluster": " An XLA cluster is one row, without the layers in it.",
}


@dataclass
class Tracer:
    #: Records into a folder.
    recording: Callable[[str], contextlib.AbstractContextManager[Any]]
    #: Makes an event of this name.
    annotation: Callable[[str], contextlib.AbstractContextManager[Any]]
    read: Callable[[Path], Iterable[TraceEvent]]
    numbers_scopes: bool


def _traced_calls(tracer: Tracer, job: Profiled, count: int, marks: bool) -> list[tuple[float, list[TraceEvent]]]:
    """Each call's duration, and its events in the order of their starts. A first call does not count."""

    def mark(name: str) -> None:
        with tracer.annotation(MARK + name):
            pass

    def as_event(call: Callable[[], object]) -> object:
        with tracer.annotation(_CALL):
            return call()

    with tempfile.TemporaryDirectory() as folder:
        with (
            tracer.recording(folder),
            job.marking(mark) if marks else contextlib.nullcontext(),
            mock.patch.object(job.program, "call", functools.partial(as_event, job.program.call)),
        ):
            job.time_calls(count + 1)
        events = sorted(tracer.read(next(Path(folder).rglob("*.xplane.pb"))), key=lambda each: each.start)
    calls = [event for event in events if event.name == _CALL][1:]
    return [
        (call.end - call.start, [each for each in events if call.start <= each.start <= call.end]) for call in calls
    ]


def _run_finder(tracer: Tracer, job: Profiled, mode: str) -> Callable[[list[TraceEvent]], list[OpRun]]:
    scopes = Scopes(job.scopes, job.top_name, tracer.numbers_scopes)
    if mode == "eager":
        return functools.partial(eager_runs, top_name=job.top_name)
    if mode == "fused":
        return functools.partial(compiled_runs, ops=ops_of_hlo(job.program.plan(), scopes))
    return functools.partial(graph_runs, scopes=scopes)


def profile_of(tracer: Tracer, job: Profiled, calls: int, mode: str) -> Json:
    count = min(calls, _MOST_CALLS)
    find_runs = _run_finder(tracer, job, mode)
    plain_times = job.time_calls(count + 1)[1:]
    traced = _traced_calls(tracer, job, count, marks=mode == "eager")
    times = [times_of(find_runs(events)) for _, events in traced]
    plain_times += job.time_calls(count + 1)[1:]
    nodes: list[Json] = [
        {"name": op.owners[0], "op": op.op, "kind": op.kind, "time_ns": median(each.get(op, 0) for each in times)}
        | ({"parts": list(op.owners)} if len(op.owners) > 1 else {})
        for op in dict.fromkeys(op for each in times for op in each)
    ]
    if not nodes:
        return untold("The framework's profiler has recorded no op.")
    whole = min(median(plain_times), median(duration for duration, _ in traced))
    rest = max(whole - sum(node["time_ns"] for node in nodes), 0)
    nodes.append({"name": "overhead", "op": "Python and dispatch", "kind": "overhead", "time_ns": rest})
    return {"nodes": nodes, "untold": _SHARED_UNTOLD + _MODE_UNTOLD.get(mode, "")}
