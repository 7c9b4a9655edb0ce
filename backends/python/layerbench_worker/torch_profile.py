"""Profiles a job with torch.profiler, by turns with plain calls, and takes the profiler's own cost out of the rows."""

import contextlib
import functools
import math
from collections.abc import Callable
from statistics import median
from time import perf_counter_ns
from unittest import mock

import torch

from .framework import Profiled
from .marks import MARK
from .protocol import Json
from .torch_events import CallReader, Event, EventCost, Row, nested

_CALL = "layerbench call"
_MOST_TURNS = 10
_EAGER_UNTOLD = "PyTorch does not tell what happens within a library's kernel, such as oneDNN's own reorders."
_COMPILED_UNTOLD = (
    "Under torch.compile, the profiler sees only the calls of library kernels, and not the layers that they come of. "
    "The generated kernels and the overhead cannot be told apart, and are one row."
)
#: The public one is an op itself, and takes several times as long.
_range = getattr(torch._C._profiler, "_RecordFunctionFast", torch.profiler.record_function)


def _mark(name: str) -> None:
    with _range(MARK + name):
        pass


def _as_event(call: Callable[[], object]) -> object:
    with _range(_CALL):
        return call()


def _recorded(make_calls: Callable[[], object]) -> list[Event]:
    """An event for each call that goes through `_as_event`, with its ops within it. The first does not count."""
    with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CPU]) as profiler:
        make_calls()
    found = profiler.profiler.kineto_results.events()
    thread = next(each.start_thread_id() for each in found if each.name() == _CALL)
    events = (
        Event(each.name(), each.start_ns(), each.start_ns() + each.duration_ns(), each.sequence_nr())
        for each in found
        if each.start_thread_id() == thread
    )
    return [each for each in nested(events) if each.name == _CALL][1:]


@functools.cache
def _event_cost() -> EventCost:
    """From empty ranges, and from an op that has next to nothing to do but calls several others."""
    repeats, tensor = 50, torch.ones(2, 2)

    def call_ops() -> None:
        for _ in range(repeats):
            tensor.t()

    def time_ops() -> float:
        start = perf_counter_ns()
        call_ops()
        return (perf_counter_ns() - start) / repeats

    own = median(
        each.children[0].duration for each in _recorded(lambda: [_as_event(lambda: _mark("")) for _ in range(repeats)])
    )
    calls = _recorded(lambda: [_as_event(call_ops) for _ in range(10)])
    added = median(each.duration for each in calls) / repeats - median(time_ops() for _ in range(9))
    return EventCost(own, max(added, 0) * repeats / sum(1 for _ in calls[0].descendants()))


def _node_of(row: Row, time: float, kernel: str = "") -> Json:
    name, *others = row.owner.split("\n")
    node = {"name": name, "op": row.op, "time_ns": max(time, 0), "kind": row.kind, "kernel": kernel}
    return node | {"parts": [name, *others]} if others else node


def _nodes_of(readers: list[CallReader]) -> list[Json]:
    """A row that most calls lack is left out."""
    kernels = {row: kernel for reader in readers for row, kernel in reader.kernels.items()}
    return [
        _node_of(row, median(reader.times.get(row, 0) for reader in readers), kernels.get(row, ""))
        for row in dict.fromkeys(row for reader in readers for row in reader.times)
        if 2 * sum(row in reader.times for reader in readers) > len(readers)
    ]


def profile_of(job: Profiled, calls: int, is_compiled: bool) -> Json:
    """Marks would make a compiled program compile anew, so it gets none."""
    cost = _event_cost()
    turn_size = max(2, math.ceil(calls / _MOST_TURNS))
    readers: list[CallReader] = []
    plain_times: list[float] = []
    profiled_times: list[float] = []
    for done in range(0, calls, turn_size):
        count = min(turn_size, calls - done)
        plain_times += job.time_calls(count + 1)[1:]
        # What is off the clock, such as restoring a state, stays outside the call's event.
        with (
            contextlib.nullcontext() if is_compiled else job.marking(_mark),
            mock.patch.object(job.program, "call", functools.partial(_as_event, job.program.call)),
        ):
            recorded = _recorded(functools.partial(job.time_calls, count + 1))
        for call in recorded:
            profiled_times.append(call.duration)
            readers.append(CallReader(job.top_name, cost, job.trains, job.runs_users_code and not is_compiled))
            readers[-1].read(call.children)
    nodes = _nodes_of(readers)
    rest = Row("generated code", "torch.compile") if is_compiled else Row("overhead", "Python and dispatch", "overhead")
    nodes.append(
        _node_of(rest, min(median(plain_times), median(profiled_times)) - sum(node["time_ns"] for node in nodes))
    )
    return {"nodes": nodes, "untold": _COMPILED_UNTOLD if is_compiled else _EAGER_UNTOLD}
