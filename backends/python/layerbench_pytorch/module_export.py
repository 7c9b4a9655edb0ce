"""Exports a module to ONNX with its example inputs, for the backends that cannot run PyTorch's code."""

import importlib.util
import re
import traceback
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from layerbench_worker import libraries
from layerbench_worker.framework import Tensor
from layerbench_worker.protocol import FailureError, Json, failure_from, summary_of
from torch.utils.flop_counter import FlopCounterMode

from . import naming
from .module_example import Example, copy_with, outputs_in, tensors_in
from .tensors import save_npy

_EXPORT_ERROR = "export_error"
_PACKAGES = ("onnx", "onnxscript")
#: ONNX Runtime has loaded these since version 1.14. The exporter marks its files as newer than their ops are.
_OPSET, _IR_VERSION = 18, 8
_LEAST_TRACED_WORK = 0.99
_SENTENCES = re.compile(r"(?<=\.)\s+(?=[A-Z(])")
_SYMBOLS = re.compile(r" \(unhinted: .*")


class _Flat(torch.nn.Module):  # type: ignore[misc]
    """Takes and gives plain tensors, in the order of the check. The exporters know few other kinds of objects."""

    def __init__(self, example: Example) -> None:
        super().__init__()
        self.training = False
        self.model = example.model
        # As a plain attribute, they would count as constants.
        self._inputs: Callable[[], Any] = lambda: (example.arguments, example.keywords)

    def forward(self, *tensors: Tensor) -> tuple[Tensor, ...]:
        given = dict(zip(map(id, tensors_in(self._inputs())), tensors, strict=True))
        arguments, keywords = copy_with(self._inputs(), lambda tensor: given[id(tensor)])
        if not (outputs := outputs_in(self.model(*arguments, **keywords))):
            raise ValueError("The model returns no tensors.")
        return tuple(outputs)


def _call_of(example: Example) -> tuple[Any, tuple[Tensor, ...]]:
    """Of a copy, since an exporter calls the module and may leave anything in it."""
    copy = example.copy_on_host(torch.float32)
    return _Flat(copy), tuple(each.detach() for each in copy.inputs())


def _optimize(program: Any) -> None:
    """As the exporter does by default, but it leaves the folding of batch norms to the runtimes.

    onnxscript 0.5 names a folded bias after the convolution's input. Two convolutions of one input, as in every ResNet,
    then get the same bias. It folds no statistics that are inputs of the graph.
    """
    graph = program.model.graph
    means = {node.inputs[3] for node in graph if node.op_type == "BatchNormalization"}
    shielded = [each for each in means if each.is_initializer()]
    graph.inputs.extend(shielded)
    program.optimize()
    for each in shielded:
        graph.inputs.remove(each)


def _export(example: Example, file: Path, names: list[str]) -> list[str]:
    """Gives the names of the file's inputs. Weights go into a file beside it only if they exceed protobuf's limit."""
    program = torch.onnx.export(
        *_call_of(example), input_names=names, opset_version=_OPSET, dynamo=True, optimize=False, verbose=False
    )
    paths = naming.exported_paths(program, wrapper="model")
    _optimize(program)
    naming.note_exported_owners(program.model.graph, paths)
    program.model.ir_version = _IR_VERSION
    program.save(file)
    return [each.name for each in program.model.graph.inputs]


def _work_of(model: Any, inputs: tuple[Tensor, ...]) -> int:
    with torch.no_grad():
        # A trace's first calls compile it. That drops what no output needs, and fails while ops are counted.
        for _ in range(3 if isinstance(model, torch.jit.ScriptModule) else 0):
            model(*(each.clone() for each in inputs))
        with FlopCounterMode(display=False) as counter:
            model(*(each.clone() for each in inputs))
    return int(counter.get_total_flops())


def _trace(example: Example, file: Path, names: list[str]) -> list[str]:
    """The older exporter follows one call, so it takes code that branches on data. It drops unused inputs."""
    import onnx

    with warnings.catch_warnings():
        # It would store what such code computes as a constant, and the other backends would be timed without that work.
        warnings.filterwarnings("error", "Converting a tensor to a (NumPy array|Python list)")
        traced = torch.jit.trace(*_call_of(example), check_trace=False)
        model, inputs = _call_of(example)
        if _work_of(traced, inputs) < _LEAST_TRACED_WORK * _work_of(*_call_of(example)):
            raise ValueError("A trace leaves out work that only decides a branch or a Python number.")
        if any(isinstance(each, torch.jit.ScriptModule) for each in model.modules()):
            model = traced  # the exporter's own trace cannot enter those
        torch.onnx.export(model, inputs, str(file), input_names=names, opset_version=_OPSET, dynamo=False)
    written, paths = onnx.load(file, load_external_data=False), dict(example.model.named_modules())
    for node in written.graph.node:
        naming.note_owner(node, naming.traced_path(node.name, paths))
    file.write_bytes(written.SerializeToString())
    return [each.name for each in written.graph.input]


def _reason_of(error: BaseException, users_file: str) -> str:
    """The exporter wraps the cause in pages of advice."""
    while error.__cause__:
        error = error.__cause__
    first_line = _SYMBOLS.sub(".", str(error).strip().partition("\n")[0])
    reason = summary_of(Exception(" ".join(_SENTENCES.split(first_line)[:2])))
    reason = reason.replace("Exception", type(error).__name__, 1)
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == users_file]
    return f"{Path(users_file).name}, line {frames[-1].lineno}: {reason}" if frames else reason


def export(example: Example, folder: Path, users_file: str) -> Json:
    """Gives the `onnx` of a `prepare` request."""
    if missing := [name for name in _PACKAGES if not importlib.util.find_spec(name)]:
        detail = f"The exporter needs {' and '.join(missing)}. {libraries.not_installed(*missing).detail}"
        raise FailureError("unsupported", _EXPORT_ERROR, detail)
    file = folder / "model.onnx"
    inputs = {f"input_{number}": tensor for number, tensor in enumerate(example.inputs())}
    try:
        names = _export(example, file, list(inputs))
    except Exception as error:
        try:
            names = _trace(example, file, list(inputs))
        except Exception:
            raise failure_from(error, "unsupported", _EXPORT_ERROR, _reason_of(error, users_file)) from error

    files = {name: folder / f"{name}.npy" for name in names}
    for name, path in files.items():
        tensor = inputs[name]
        save_npy(path, tensor.float() if tensor.is_floating_point() else outputs_in(tensor)[0])
    return {"file": str(file), "sizes": {}, "input_files": {name: str(path) for name, path in files.items()}}
