"""What each framework's module provides: the ways to call a layer or a function in each of its modes."""

import abc
import enum
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from .protocol import Json
from .system import Settings

Tensor = Any


@dataclass(frozen=True)
class Subject:
    """A built layer, or an op, as a function of its input tensors alone."""

    apply: Callable[..., Tensor]
    trainable: Sequence[Any] = ()
    non_trainable: Sequence[Any] = ()
    #: Whether it draws random numbers, so that each call must get the generators' state from the one before.
    is_random: bool = False
    #: Whether it gives a tuple of tensors. Its upstream gradient is one too, then.
    has_several_outputs: bool = False
    #: The weights of frozen layers, which no call changes. They are in neither of the other two lists.
    frozen: Sequence[Any] = ()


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


@dataclass
class Gradients:
    """What a backward pass works on. A check swaps the upstream gradient between calls."""

    upstream: Tensor
    wanted_inputs: list[int] = field(default_factory=list)
    #: In the train pass: a built optimizer, which each call takes a step with.
    optimizer: Any = None


class Framework(abc.ABC):
    """One library that computes, opened with the settings of this process."""

    modes: ClassVar[tuple[str, ...]]  # the default first

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    @abc.abstractmethod
    def describe(self) -> Json:
        """The `version`, the names of the `gpus`, and `properties` that bear on times."""

    @abc.abstractmethod
    def forward(self, subject: Subject, inputs: Sequence[Tensor]) -> Program:
        """Its call gives what the subject does."""

    @abc.abstractmethod
    def backward(self, subject: Subject, inputs: Sequence[Tensor], gradients: Gradients) -> Program:
        """Its call gives the outputs, then dense gradients of the wanted inputs and of the trainable weights."""

    @abc.abstractmethod
    def function(self, function: Callable[..., Any], inputs: Sequence[Any]) -> Program:
        """Its call gives what the function returns."""

    @abc.abstractmethod
    def synchronize(self, last: Any) -> None:
        """Returns when all calls so far, of which the last gave `last`, have done their work."""

    @abc.abstractmethod
    def is_on_host(self, tensor: Tensor) -> bool: ...

    def without_host_copy(self, tensor: Tensor) -> Tensor:
        """The same memory, as a tensor that has not kept the result of an earlier transfer to the host."""
        return tensor

    def can_use_cudnn_cells(self) -> bool:
        """Keras gives LSTM and GRU to cuDNN wherever there is a GPU, unless it is told otherwise."""
        return True

    def expect_function(self) -> None:  # noqa: B027
        """Before the user's file is run. The tensors that it makes must land on this worker's device."""

    def keep_compiled_code_in(self, folder: str) -> None:  # noqa: B027
        """For the next case. In a folder that cases shared, one's first call could find another's code."""

    @abc.abstractmethod
    def forget(self) -> None:
        """Drops what was compiled for a case, so that no later one profits from it or pays for it."""
