"""Gives a module the memory format and the data type that an expert would, as far as it still runs that way."""

import contextlib
import functools
from collections.abc import Callable, Iterable, Iterator
from time import perf_counter_ns
from typing import Any

import torch
from layerbench_worker.framework import Tensor
from layerbench_worker.protocol import failure_from, summary_of, unsupported

from .module_example import Example, outputs_agree, outputs_in
from .module_passes import Step
from .module_state import Snapshot, start_of, undoing_changes
from .runtime import PyTorch

#: Another memory format sums in another order. A module that misreads the memory is off by far more than this.
SAME_OUTPUTS_WITHIN = 0.02


class _OtherOutputsError(Exception):
    pass


@contextlib.contextmanager
def _trying(tensors: Iterable[Tensor], change: Callable[[Tensor], Tensor]) -> Iterator[None]:
    """Changes them in place, so that tied weights stay tied. An exception undoes that."""
    before = [(tensor, tensor.data) for tensor in tensors]
    try:
        for tensor, data in before:
            tensor.data = change(data)
        yield
    except Exception:
        for tensor, data in before:
            tensor.data = data
        raise


def _name_of(dtype: Any) -> str:
    return str(dtype).removeprefix("torch.")


def _are_finite(outputs: list[Tensor]) -> bool:
    return all(each.isfinite().all() for each in outputs)


class Arrangement:
    """Each choice is tried with a direct call. `notes` say what has come of them."""

    def __init__(self, example: Example, framework: PyTorch) -> None:
        """Calls the module as it came, so an error here is the module's own."""
        self.example = example
        self.notes: list[str] = []
        self.autocast: Callable[[], contextlib.AbstractContextManager[Any]] = contextlib.nullcontext
        #: What has to be restored before each call.
        self.start: Snapshot | None = None
        #: Of the first call since the last change. Later calls find the libraries' kernels ready.
        self.first_call_ns = 0
        self._framework = framework
        self._outputs: list[Tensor] = []
        self.start = start_of(example, self._call_as_it_came)

    def choose(self, is_training: bool) -> None:
        if is_training:
            self._require_trainable()
        self._choose_memory_format(is_training)
        self._choose_data_type(is_training)
        if is_training:
            self.example.model.train()
        if self.start:
            self.start.retake()
            self.notes.append("its state restored before each call, off the clock")
        self._outputs = []

    def rewind(self) -> None:
        if self.start:
            self.start.restore()

    def eager_outputs(self) -> list[Tensor]:
        return self._timed_call()[0]

    def _timed_call(self) -> tuple[list[Tensor], int]:
        self.rewind()
        try:
            with torch.no_grad(), self.autocast():
                start = perf_counter_ns()
                result = self.example.call()
                self._framework.synchronize(result)
                duration = perf_counter_ns() - start
            return [each.detach().clone() for each in outputs_in(result)], duration
        finally:
            self.rewind()

    def _seeded_call(self) -> tuple[list[Tensor], int]:
        """For outputs that are compared, in case the module draws random numbers."""
        torch.manual_seed(0)
        return self._timed_call()

    def _call_as_it_came(self) -> None:
        outputs, duration = self._seeded_call()
        if not self.first_call_ns:
            self._outputs, self.first_call_ns = outputs, duration

    def _try_training(self) -> None:
        with undoing_changes(self.example):
            self.example.model.train()
            try:
                Step(self.example, self.example.call)()
            finally:
                self.example.model.eval()
                for tensor in (*self.example.model.parameters(), *self.example.inputs()):
                    tensor.grad = None

    def _require_trainable(self) -> None:
        if self.example.is_exported:
            raise unsupported("An exported program cannot be put into training mode.")
        try:
            self._try_training()
        except Exception as error:
            detail = f"It does not run in training mode with these inputs. {summary_of(error)}"
            raise failure_from(error, "unsupported", "unsupported", detail) from error

    def _choose_memory_format(self, is_training: bool) -> None:
        kernels = [each for name, each in self.example.model.named_parameters() if each.dim() == 4 and "weight" in name]
        if not kernels:
            return
        images = [each for each in self.example.inputs() if each.dim() == 4 and each.is_floating_point()]
        try:
            with _trying([*kernels, *images], lambda data: data.to(memory_format=torch.channels_last)):
                outputs, duration = self._seeded_call()
                if not outputs_agree(self._outputs, outputs, SAME_OUTPUTS_WITHIN):
                    raise _OtherOutputsError
                if is_training:
                    self._try_training()
        except _OtherOutputsError:
            self.notes.append("its own memory format (its outputs differ in channels-last)")
        except Exception:
            self.notes.append("its own memory format (it fails in channels-last)")
        else:
            self.notes.append("channels-last")
            self.example.is_rearranged, self.first_call_ns = True, duration

    def _choose_data_type(self, is_training: bool) -> None:
        dtype = self._framework.dtype
        is_half = dtype != torch.float32
        if is_half and is_training:  # mixed precision, since a step of the optimizer would be lost in half weights
            self._convert(torch.float32)
        else:
            try:
                self._convert(dtype)
                return
            except Exception:
                if not is_half:
                    raise
        self.autocast = functools.partial(torch.autocast, self._framework.device, dtype)
        self.notes.append(f"autocast to {_name_of(dtype)}")
        with self._blaming(dtype):
            _, self.first_call_ns = self._timed_call()

    def _convert(self, dtype: Any) -> None:
        model = self.example.model
        tensors = [*model.parameters(), *model.buffers(), *self.example.inputs()]
        if not (others := [each for each in tensors if each.is_floating_point() and each.dtype != dtype]):
            return
        with self._blaming(dtype), _trying(others, lambda data: data.to(dtype)):
            model.to(self._framework.device)  # on a GPU, recurrent layers then pack their new weights
            outputs, duration = self._timed_call()
            if _are_finite(self._outputs) and not _are_finite(outputs):
                raise OverflowError("Its outputs are no longer finite.")
        self.notes.append(f"converted to {_name_of(dtype)}")
        self.first_call_ns = duration

    @contextlib.contextmanager
    def _blaming(self, dtype: Any) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            detail = f"It does not run in {_name_of(dtype)}. {summary_of(error)}"
            raise failure_from(error, "unsupported", "unsupported", detail) from error
