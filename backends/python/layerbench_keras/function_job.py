"""A user's function. It has no reference, so each mode is held against a direct call."""

import contextlib
from collections.abc import Callable, Iterator
from time import perf_counter_ns
from typing import Any

import keras
import numpy as np
from layerbench_worker import user_code
from layerbench_worker.job import Job
from layerbench_worker.protocol import FailureError, Json, failure_from, summary_of, traceback_end, unsupported
from layerbench_worker.seeded import Array, sketch_of

from .binding import bound
from .framework import KerasFramework

#: Sums across threads may differ in their last digits from call to call. This is a tenth of the check's tolerance.
_REPEATABLE_WITHIN = 1e-5


def _arrays_in(result: Any) -> list[Array]:
    arrays = []
    for leaf in keras.tree.flatten(result):
        if keras.ops.is_tensor(leaf) or isinstance(leaf, np.ndarray | np.number | int | float | complex):
            array = np.array(keras.ops.convert_to_numpy(leaf) if keras.ops.is_tensor(leaf) else leaf)
            if array.dtype.kind not in "OSU":
                arrays.append(np.stack([array.real, array.imag]) if array.dtype.kind == "c" else array)
    return arrays


def _answer_of(result: Any) -> Json:
    try:
        arrays = _arrays_in(result)
    except (TypeError, ValueError, RuntimeError):  # such as a sparse tensor, or a random generator's key
        arrays = []
    return {"tensors": [sketch_of(np, f"output_{number}", array) for number, array in enumerate(arrays)]}


def _is_model_with_inputs(result: Any) -> bool:
    if not isinstance(result, tuple | list) or len(result) != 2:
        return False
    return any(kind.__module__.startswith(("keras.src.layers", "torch.nn")) for kind in type(result[0]).__mro__)


def _agree(first: Json, second: Json) -> bool:
    if [each["size"] for each in first["tensors"]] != [each["size"] for each in second["tensors"]]:
        return False
    return all(
        one["finite"] == other["finite"]
        and np.linalg.norm(np.subtract(one["sketch"], other["sketch"])) <= _REPEATABLE_WITHIN * one["norm"]
        for one, other in zip(first["tensors"], second["tensors"], strict=True)
    )


class FunctionJob(Job):
    framework: KerasFramework
    _function: Callable[..., Any]
    _inputs: list[Any]

    def __init__(self, framework: KerasFramework, request: Json) -> None:
        super().__init__(framework)
        self._call = request["function"]
        self._is_variant = "inputs_folder" in request

    def prepare(self) -> Json:
        with self._blaming_the_function():
            self.framework.expect_function()
            start = perf_counter_ns()
            own_packages = frozenset({"keras", keras.backend.backend()})
            self._function, self._inputs = bound(*user_code.load(self._call, own_packages))
            self.framework.restore_settings()
            self.framework.synchronize(self._inputs)
            setup_ns = perf_counter_ns() - start
            terminals = {"inputs": _answer_of(self._inputs)["tensors"]} if self._is_variant else {}
            if self.framework.settings.mode != "eager":
                return self._first_compiled_call(setup_ns) | terminals
            prepared = self.first_call(self.framework.function(self._function, self._inputs), setup_ns)
            self.program.streamline()
            return prepared | terminals

    def check(self, request: Json) -> Json:
        with self._blaming_the_function():
            return self._direct_answer() if request.get("direct") else _answer_of(self.call())

    def measure(self, request: Json, before_sample: Callable[[], None]) -> Json:
        with self._blaming_the_function():
            return super().measure(request, before_sample)

    def call(self) -> object:
        return self._required_to_be_ours(super().call())

    def _first_compiled_call(self, setup_ns: int) -> Json:
        self._direct_call()  # builds lazy layers, and whatever fails after it is the fault of the mode
        try:
            prepared = self.first_call(self.framework.function(self._function, self._inputs), setup_ns)
        except Exception as error:
            raise failure_from(error, "unsupported", "unsupported", summary_of(error)) from error
        if not self._inputs and _agree(_answer_of(self.call()), _answer_of(self.call())):
            prepared["warning"] = {"code": "foldable", "detail": f"Make its tensors in {self._call['name']}_inputs()."}
        return prepared

    def _direct_call(self) -> Any:
        result = self._function(*self._inputs)
        self.framework.synchronize(result)
        return self._required_to_be_ours(result)

    def _direct_answer(self) -> Json:
        answer = _answer_of(self._direct_call())
        if not answer["tensors"]:
            raise unsupported("The function returns no plain numbers.")
        if not all(each["finite"] for each in answer["tensors"]):
            raise unsupported("The function returns NaN or infinity.")
        if not _agree(answer, _answer_of(self._direct_call())):
            raise unsupported("The function returns other numbers in each call.")
        if licence := self.program.licence():
            raise unsupported(licence.value)
        return answer

    def _required_to_be_ours(self, result: Any) -> Any:
        """Another framework's work would be timed under this one's name, and the CPU's under that of a GPU."""
        if self._is_variant and _is_model_with_inputs(result):  # --versus can only guess what FILE.py:NAME is
            raise FailureError("failed", "function_error", "It builds a model. Name the first variant with --model.")
        ours = user_code.FRAMEWORK_TITLES[keras.backend.backend()]
        for leaf in keras.tree.flatten(result):
            title = user_code.FRAMEWORK_TITLES.get(type(leaf).__module__.partition(".")[0], ours)
            if title != ours:
                raise unsupported(f"It computes with {title}.")
            if self.framework.settings.is_on_gpu and (
                self.framework.is_on_host(leaf) if keras.ops.is_tensor(leaf) else isinstance(leaf, np.ndarray)
            ):
                raise unsupported(f"It returns a tensor that lies on the CPU, not on {self.framework.settings.device}.")
        return result

    @contextlib.contextmanager
    def _blaming_the_function(self) -> Iterator[None]:
        try:
            yield
        except FailureError:
            raise
        except (Exception, SystemExit) as error:
            raise failure_from(error, "failed", "function_error", traceback_end(error, self._call["file"])) from error
