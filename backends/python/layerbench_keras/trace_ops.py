"""Finds the ops in a trace of JAX's or TensorFlow's profiler, and the layers that they come of. It needs neither."""

import bisect
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from layerbench_worker.marks import MARK

_EAGER = "EagerLocalExecute: "
_END = "end: "
#: Their time is that of the ops within them.
_CONTAINERS = {"while", "conditional", "call"}
_INSTRUCTION = re.compile(r"\s+(?:ROOT )?%?(\S+) = .*? ([a-z][\w-]*)\(")


class TraceEvent(NamedTuple):
    name: str
    start: float
    end: float
    stats: Mapping[str, Any]


class Op(NamedTuple):
    """`owners` are the user's names, the chief one first."""

    owners: tuple[str, ...]
    op: str
    kind: str = "work"


class OpRun(NamedTuple):
    op: Op
    start: float
    end: float


@dataclass
class Scopes:
    """Keras puts each layer's ops into a scope of the layer's name."""

    #: The user's names, by those of Keras.
    names: Mapping[str, str]
    top_name: str
    #: TensorFlow adds a number to a scope.
    are_numbered: bool

    def owner_of(self, path: str) -> str:
        for part in reversed(path.split("/")[:-1]):
            scope = part.rpartition("(")[2].rstrip(")")  # as in transpose(jvp(dense))
            for name in (re.sub(r"_\d+$", "", scope), scope) if self.are_numbered else (scope,):
                if name in self.names:
                    return self.names[name]
        return ""

    def op_of(self, paths: Sequence[str], op: str) -> Op:
        owners = tuple(dict.fromkeys(filter(None, map(self.owner_of, paths))))
        is_backward = any("transpose(" in path or "gradient_tape/" in path for path in paths[:1])
        return Op(owners or (self.top_name,), f"backward: {op}" if is_backward else op)


@dataclass
class _Instruction:
    computation: str
    code: str
    paths: list[str]
    #: The computation that it runs as one kernel, if it is a fusion.
    fused: str


def _with_each_part_once(ops: dict[str, Op]) -> dict[str, Op]:
    """XLA repeats a cheap layer in each fusion that needs it. Listing it in all would chain a whole model together."""
    taken = {op.owners[0] for op in ops.values()}
    for name, op in ops.items():
        ops[name] = op._replace(owners=(op.owners[0], *(each for each in op.owners[1:] if each not in taken)))
        taken.update(op.owners)
    return ops


def ops_of_hlo(text: str, scopes: Scopes) -> dict[str, Op]:
    """By the instructions' names. A fusion has the owners of all that is in it."""
    instructions: dict[str, _Instruction] = {}
    paths_within: defaultdict[str, list[str]] = defaultdict(list)
    computation = ""
    for line in text.splitlines():
        if found := _INSTRUCTION.match(line):
            paths = re.findall(r'op_name="([^"]*)"', line)
            instructions[found[1]] = _Instruction(
                computation, found[2], paths, "".join(re.findall(r"calls=%?([^\s,]+)", line))
            )
            paths_within[computation] += paths
        elif line.endswith("{"):
            computation = line.removeprefix("ENTRY ").split()[0].lstrip("%")
    fusions = {each.fused for each in instructions.values()}
    ops = {}
    for name, each in instructions.items():
        if each.code not in _CONTAINERS and each.computation not in fusions:
            op = scopes.op_of([*each.paths, *paths_within.get(each.fused, ())], name)
            is_own_copy = each.code in ("copy", "transpose") and not each.paths
            ops[name] = op._replace(kind="conversion") if is_own_copy else op
    return _with_each_part_once(ops)


def _xla_runs(events: Iterable[TraceEvent]) -> list[TraceEvent]:
    """An op's event ends when it has handed its work to other threads. Newer versions mark its true end too."""
    runs: list[TraceEvent] = []
    latest: dict[str, int] = {}
    for event in events:
        if "hlo_op" in event.stats:
            latest[event.name] = len(runs)
            runs.append(event)
        elif event.name.startswith(_END) and (index := latest.get(event.name.removeprefix(_END))) is not None:
            runs[index] = runs[index]._replace(end=max(event.end, runs[index].end))
    return runs


def compiled_runs(events: Sequence[TraceEvent], ops: Mapping[str, Op]) -> list[OpRun]:
    """Only ops run within a compiled program, so each lasts at least until the next starts."""
    found = [each for each in _xla_runs(events) if each.name in ops]
    next_starts = [*(each.start for each in found[1:]), 0]
    return [
        OpRun(ops[each.name], each.start, max(each.end, end)) for each, end in zip(found, next_starts, strict=False)
    ]


def graph_runs(events: Sequence[TraceEvent], scopes: Scopes) -> list[OpRun]:
    """TensorFlow calls the event of a graph's op PATH:TYPE."""
    named = ((re.fullmatch(r"([^\s:]+):(\w+)", event.name), event) for event in events)
    return [OpRun(scopes.op_of([found[1]], found[2]), event.start, event.end) for found, event in named if found]


def eager_runs(events: Sequence[TraceEvent], top_name: str) -> list[OpRun]:
    """An op belongs to the layer whose mark came last before it was called. JAX runs it later, on another thread."""
    marks = [event for event in events if event.name.startswith(MARK)]

    def owners_at(time: float) -> tuple[str]:
        count = bisect.bisect(marks, time, key=lambda mark: mark.start)
        return ((marks[count - 1].name.removeprefix(MARK) if count else "") or top_name,)

    called: dict[int, float] = {}
    for event in events:
        called.setdefault(event.stats.get("run_id", 0), event.start)
    return [
        OpRun(Op(owners_at(event.start), event.name.removeprefix(_EAGER)), event.start, event.end)
        for event in events
        if event.name.startswith(_EAGER)
    ] + [
        OpRun(Op(owners_at(called[run.stats["run_id"]]), run.stats["hlo_module"]), run.start, run.end)
        for run in _xla_runs(events)
        if run.stats.get("run_id") is not None
    ]


def times_of(runs: Sequence[OpRun]) -> dict[Op, float]:
    """In the order of their first runs. Ops that run at the same time share it equally."""
    times = dict.fromkeys((run.op for run in runs), 0.0)
    edges = sorted((time, index) for index, run in enumerate(runs) for time in (run.start, run.end))
    running: set[int] = set()
    last = 0.0
    for time, index in edges:
        for each in running:
            times[runs[each].op] += (time - last) / len(running)
        running ^= {index}
        last = time
    return times
