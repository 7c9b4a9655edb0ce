"""What each framework's module provides: the ways to call a layer or a function in each of its modes."""

import abc
import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from layerbench_worker.framework import Framework, Program, Tensor


def is_generator(variable: Any) -> bool:
    return bool(variable.name == "seed_generator_state")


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
    #: What a framework has compiled that takes the weights as arguments. A layer's copies all have the same one.
    compiled: dict[str, Any] = field(default_factory=dict)


@dataclass
class Gradients:
    """What a backward pass works on. A check swaps the upstream gradient between calls."""

    upstream: Tensor
    wanted_inputs: list[int] = field(default_factory=list)
    #: In the train pass: a built optimizer, which each call takes a step with.
    optimizer: Any = None


class KerasFramework(Framework):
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
    def is_on_host(self, tensor: Tensor) -> bool: ...

    def without_host_copy(self, tensor: Tensor) -> Tensor:
        """The same memory, as a tensor that has not kept the result of an earlier transfer to the host."""
        return tensor

    def can_use_cudnn_cells(self) -> bool:
        """Keras gives LSTM and GRU to cuDNN wherever there is a GPU, unless it is told otherwise."""
        return True

    def most_copies(self) -> int:
        """Of a layer, to be called in turn. Building one, and tracing it, takes a few hundredths of a second."""
        return 1024

    def with_doubles(self) -> contextlib.AbstractContextManager[Any]:
        """Within it, the framework keeps float64 as it is."""
        return contextlib.nullcontext()

    def expect_function(self) -> None:
        """Before the user's file is run. The tensors that it makes must land on this worker's device."""
