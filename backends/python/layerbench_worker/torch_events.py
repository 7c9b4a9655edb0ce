"""Turns the events of PyTorch's profiler into the time of each op under the user's names. It needs no PyTorch."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from .marks import MARK

_BACKWARD = "autograd::engine::evaluate_function: "
_CONVERSIONS = {"aten::contiguous", "aten::to_mkldnn", "aten::to_dense"}
#: Within one of the ops that compute, these only bring an operand into the layout or the type of its kernel.
_INNER_CONVERSIONS = {*_CONVERSIONS, "aten::clone", "aten::_to_copy"}
_COMPUTING = ("conv", "linear", "matmul", "mm", "pool", "norm", "attention")
_QUANTISATIONS = ("aten::quantize_per_", "aten::dequantize")
#: Calling an op takes far less, even under the profiler.
_LONG_PYTHON_NS = 200_000


@dataclass
class Event:
    name: str
    start: int
    end: int
    #: Of the autograd node that an op has made, or that a backward event runs.
    sequence: int = -1
    children: list["Event"] = field(default_factory=list)

    @property
    def duration(self) -> int:
        return self.end - self.start

    def descendants(self) -> Iterator["Event"]:
        for child in self.children:
            yield child
            yield from child.descendants()


class Row(NamedTuple):
    owner: str
    op: str
    kind: str = "work"


class EventCost(NamedTuple):
    """What the profiler adds to an op's time, in nanoseconds."""

    own: float = 0
    #: For each event within it.
    inner: float = 0


def nested(events: Iterable[Event]) -> list[Event]:
    """The outermost events of one thread, with the others as their descendants."""
    outermost: list[Event] = []
    stack: list[Event] = []
    for event in sorted(events, key=lambda each: (each.start, -each.end)):
        while stack and stack[-1].end <= event.start:
            stack.pop()
        (stack[-1].children if stack else outermost).append(event)
        stack.append(event)
    return outermost


def _ops_and_marks(events: Iterable[Event]) -> Iterator[Event]:
    """Looks into the ranges that only group ops, such as a compiled region or an optimizer's step."""
    for event in events:
        if event.name.startswith(MARK) or "::" in event.name:
            yield event
        else:
            yield from _ops_and_marks(event.children)


def _conversions_in(event: Event) -> Iterator[Event]:
    for child in event.children:
        yield from [child] if child.name in _INNER_CONVERSIONS else _conversions_in(child)


def _kernel_of(event: Event) -> str:
    """The inner op that has spent the most time by itself, if that is most of the time."""

    def own_time(each: Event) -> int:
        return each.duration - sum(child.duration for child in each.children)

    busiest = max(event.descendants(), key=own_time, default=None)
    return busiest.name if busiest and 2 * own_time(busiest) > event.duration else ""


class CallReader:
    """Of one call: `times` has the rows in the order of their first runs, and `kernels` what ran within them."""

    def __init__(self, top_name: str, cost: EventCost, trains: bool, runs_users_code: bool) -> None:
        self.times: defaultdict[Row, float] = defaultdict(float)
        self.kernels: dict[Row, str] = {}
        self._owner = self._top_name = top_name
        self._cost, self._trains, self._runs_users_code = cost, trains, runs_users_code
        self._makers: dict[int, str] = {}  # of autograd's nodes

    def read(self, events: Iterable[Event]) -> None:
        last_end = None
        backward_owner = ""
        for event in _ops_and_marks(events):
            is_in_users_code = self._runs_users_code and not backward_owner and not event.name.startswith(_BACKWARD)
            if is_in_users_code and last_end is not None and event.start - last_end > _LONG_PYTHON_NS:
                self.times[Row(self._owner, "Python code")] += event.start - last_end
            last_end = event.end
            if event.name.startswith(MARK):
                self._owner = event.name.removeprefix(MARK) or self._top_name
            elif event.name.startswith(_BACKWARD):
                # A weight's gradient is stored right after the node that has computed it.
                backward_owner = self._makers.get(event.sequence, backward_owner or self._top_name)
                self._add(event, Row(backward_owner, f"backward: {event.name.removeprefix(_BACKWARD)}"))
            elif backward_owner and self._trains and event.name not in _CONVERSIONS:
                self._add(event, Row("optimizer", f"optimizer update: {event.name}"))
            else:
                # Ops that make no node have the number of the next that is made, so the last one counts.
                numbers = {each.sequence for each in (event, *event.descendants())} - {-1}
                self._makers |= dict.fromkeys(numbers, self._owner)
                self._add(event, Row(self._owner, event.name))

    def _time_of(self, event: Event) -> float:
        return event.duration - self._cost.own - self._cost.inner * sum(1 for _ in event.descendants())

    def _add(self, event: Event, row: Row) -> None:
        if event.name in _CONVERSIONS:
            row = row._replace(kind="conversion")
        elif event.name.startswith(_QUANTISATIONS):
            row = row._replace(kind="quantisation")
        self.times[row] += self._time_of(event)
        self.kernels[row] = _kernel_of(event)
        if any(word in event.name.lower() for word in _COMPUTING):
            for conversion in _conversions_in(event):
                time = self._time_of(conversion)
                self.times[row] -= time
                self.times[Row(row.owner, f"{conversion.name} for {row.op}", "conversion")] += time
