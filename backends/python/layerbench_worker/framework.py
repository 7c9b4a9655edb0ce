"""A library that computes, as the service and the clock see it, and a program that runs on it."""

import abc
import contextlib
import enum
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from .protocol import Json
from .system import Settings

Tensor = Any


class Licence(enum.Enum):
    RANDOM = "The function draws random numbers, and this mode makes others from the same seed."
    HALF = "The function computes in half precision, whose rounding differs between modes."


@dataclass
class Program:
    """`call` is what is timed. It may return before its work is done."""

    call: Callable[[], Any]
    #: Asked after the first calls, when it is known what was compiled. May raise FailureError.
    implementation: Callable[[], str]
    #: A count that grows whenever a call traces or compiles.
    compilations: Callable[[], int] = lambda: 0
    #: Whether the call does wait after all, so that synchronising would only add to the time.
    waits: bool = False
    #: What to time instead if every call compiles anew.
    substitute: "Program | None" = None
    #: Of a compiled function: why it may rightly give other numbers than a direct call does.
    licence: Callable[[], "Licence | None"] = lambda: None
    #: The framework's own account of what runs. It may fail.
    plan: Callable[[], str] = lambda: ""
    #: For a program that trains copies of its variables: those of the trainable ones, and a way to copy them anew.
    trained: Callable[[], Sequence[Tensor]] | None = None
    reload: Callable[[], None] = lambda: None
    #: Called after a function's first calls, to drop what it has turned out not to need.
    streamline: Callable[[], None] = lambda: None
    #: What `call` must be made within. It is entered off the clock, as a script enters it around its loop.
    scope: Callable[[], contextlib.AbstractContextManager[Any]] = contextlib.nullcontext


#: Tells a profiler the user's name for the ops that follow.
Mark = Callable[[str], None]


@dataclass
class Profiled:
    """A job as a profiler sees it."""

    program: Program
    #: Takes so many samples of one call each, as they are timed, and gives their times.
    time_calls: Callable[[int], list[float]]
    #: Within it, a call marks whose ops it runs. It leaves nothing behind.
    marking: Callable[[Mark], contextlib.AbstractContextManager[Any]]
    #: The name for the ops that no mark claims.
    top_name: str
    #: Whether the ops after the backward pass are an optimizer's.
    trains: bool = False
    #: Whether the Python code between the ops is the user's, so that a long stretch of it is the model's own work.
    runs_users_code: bool = False
    #: For compiled code, which takes no marks: the user's names by those of the scopes that its ops are in.
    scopes: Mapping[str, str] = field(default_factory=dict)


def untold(reason: str) -> Json:
    """The reply to `profile` where nothing can be told."""
    return {"nodes": [], "untold": reason}


class Framework(abc.ABC):
    """One library that computes, opened with the settings of this process."""

    modes: ClassVar[tuple[str, ...]]  # the default first

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    @abc.abstractmethod
    def describe(self) -> Json:
        """The `version`, the names of the `gpus`, and `properties` that bear on times."""

    @abc.abstractmethod
    def synchronize(self, last: Any) -> None:
        """Returns when all calls so far, of which the last gave `last`, have done their work."""

    @abc.abstractmethod
    def profile(self, job: Profiled, calls: int) -> Json:
        """The reply to `profile`."""

    def restore_settings(self) -> None:  # noqa: B027
        """After the user's file has run. If it had set other threads, a result would not be what its label says."""

    def keep_compiled_code_in(self, folder: str) -> None:  # noqa: B027
        """For the next case. In a folder that cases shared, one's first call could find another's code."""

    @abc.abstractmethod
    def forget(self) -> None:
        """Drops what was compiled for a case, so that no later one profits from it or pays for it."""
