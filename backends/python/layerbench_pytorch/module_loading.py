"""Gets a module and its example inputs from the user's function, or from a .pt2 file."""

import hashlib
import logging
import random
import sys
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from layerbench_worker import user_code
from layerbench_worker.framework import Tensor
from layerbench_worker.protocol import FailureError, Json, failure_from, summary_of, traceback_end
from layerbench_worker.shared_inputs import rivals_inputs

from .module_example import Example, copy_with, tensors_in
from .tensors import load_npy, save_npy, sketch_of

_MODEL_ERROR = "model_error"
_WANTED = (
    "It must return (model, inputs): a torch.nn.Module, and a tuple of its example inputs. "
    "To time a function itself, name it with --function."
)
#: What a zip file is that has a member with such a name, if it is not what torch.export.save writes.
_OTHER_ARCHIVES = {
    "/aotinductor/": "an AOTInductor package, which holds compiled code",
    "/constants.pkl": "a TorchScript archive",
    "/data.pkl": "a checkpoint from torch.save",
}


def _model_error(detail: str) -> FailureError:
    return FailureError("failed", _MODEL_ERROR, detail)


def blamed_on_model(error: BaseException, call: Json, preface: str = "") -> FailureError:
    return failure_from(error, "failed", _MODEL_ERROR, preface + traceback_end(error, call["file"]))


def _seed_generators() -> None:
    """So that every worker builds the same weights and inputs."""
    random.seed(0)
    torch.manual_seed(0)
    if numpy := sys.modules.get("numpy"):  # PyTorch has imported it, if it is there
        numpy.random.seed(0)


def _is_from_keras(value: Any) -> bool:
    """On PyTorch, a Keras model is a torch.nn.Module too."""
    return any(kind.__module__.partition(".")[0] in ("keras", "tf_keras") for kind in type(value).__mro__)


def _kind_of(value: Any) -> str:
    if _is_from_keras(value):
        return "a Keras model"
    if isinstance(value, torch.nn.Module):
        return "a torch.nn.Module"
    return "None" if value is None else f"a value of the type {type(value).__name__}"


def _uncompiled(module: Any) -> Any:
    """Whether it is compiled is the mode's to say."""
    module = getattr(module, "_orig_mod", module)
    vars(module).pop("_compiled_call_impl", None)
    for name, child in list(module._modules.items()):
        if child is not None and (plain := _uncompiled(child)) is not child:
            module._modules[name] = plain
    return module


def _free_of_its_type(exported: Any) -> None:
    """Drops the assertions that would hold its graph to the data type that it was exported in."""
    for part in exported.modules():
        if isinstance(part, torch.fx.GraphModule):
            for node in [each for each in part.graph.nodes if "_assert_tensor_metadata" in str(each.target)]:
                part.graph.erase_node(node)
            part.recompile()


def _example_in(returned: Any, name: str) -> Example:
    if not isinstance(returned, tuple | list):
        raise _model_error(f"'{name}' returned only {_kind_of(returned)}. {_WANTED}")
    if len(returned) != 2:
        raise _model_error(f"'{name}' returned a {type(returned).__name__} of length {len(returned)}. {_WANTED}")
    model, inputs = returned
    if _is_from_keras(model):
        raise _model_error(f"'{name}' returned a Keras model. For that, its file must import keras, and not torch.")
    if not isinstance(model, torch.nn.Module):
        raise _model_error(f"'{name}' returned {_kind_of(model)} as its model. {_WANTED}")
    if isinstance(inputs, Mapping):
        example = Example(_uncompiled(model), (), dict(inputs))
    elif isinstance(inputs, torch.Tensor | tuple | list):
        example = Example(_uncompiled(model), (inputs,) if isinstance(inputs, torch.Tensor) else tuple(inputs), {})
    else:
        raise _model_error(f"'{name}' returned {_kind_of(inputs)} as its inputs. {_WANTED}")
    try:
        example.model.eval()
    except NotImplementedError:  # as the module of an exported program says
        example.is_exported = True
        _free_of_its_type(example.model)
    return example


def _require_exported_program(file: Path) -> None:
    if not zipfile.is_zipfile(file):
        with file.open("rb") as stream:
            is_begun = b"PK\x03\x04".startswith(stream.read(4))
        raise _model_error(f"{file.name} is {'cut short' if is_begun else 'no archive from torch.export.save'}.")
    with zipfile.ZipFile(file) as archive:
        names = archive.namelist()
    if any(name.endswith(("/models/model.json", "serialized_exported_program.json")) for name in names):
        return
    kind = next((kind for sign, kind in _OTHER_ARCHIVES.items() if any(sign in name for name in names)), "a zip file")
    raise _model_error(f"{file.name} is {kind}. It has no exported program, as torch.export.save writes it.")


def _program_in(file: Path) -> Any:
    """PyTorch only logs why it cannot read a file, and then raises an error that points to the log."""
    causes: list[BaseException] = []

    def note_cause(record: logging.LogRecord) -> bool:
        if record.exc_info and record.exc_info[1]:
            causes.append(record.exc_info[1])
        return True

    log = logging.getLogger("torch.export")
    log.addFilter(note_cause)
    try:
        return torch.export.load(file)
    except Exception as error:
        cause = causes[0] if causes else error
        detail = f"PyTorch {torch.__version__} cannot read {file.name}. {summary_of(cause)}"
        raise failure_from(cause, "failed", _MODEL_ERROR, detail) from error
    finally:
        log.removeFilter(note_cause)


def _exported_example(file: Path, content_hash: str, device: str) -> Example:
    from torch.export.passes import move_to_device_pass

    user_code.require_unchanged(hashlib.sha256(file.read_bytes()).hexdigest(), content_hash, _MODEL_ERROR)
    _require_exported_program(file)
    program = _program_in(file)
    if program.example_inputs is None:
        raise _model_error(f"{file.name} has no example inputs. Save the program with its example_inputs set.")
    model = move_to_device_pass(program, device).module()
    _free_of_its_type(model)
    for tensor in tensors_in(model):
        tensor.data = tensor.data.clone()  # into memory that is aligned as PyTorch's own
    arguments, keywords = program.example_inputs
    return Example(model, arguments, keywords, is_exported=True)


def _with_own_inputs(example: Example, batch: int | None) -> Example:
    """Later steps change the inputs in place. The first input that has an axis tells which others count examples."""
    given = next((len(each) for each in example.inputs() if each.dim()), 0)
    if batch and not given:
        raise _model_error("It has no parameter 'batch', and no input whose first axis could be repeated.")

    def copy_of(tensor: Tensor) -> Tensor:
        data = tensor.detach()
        is_resized = batch and data.dim() and len(data) == given
        data = data[torch.arange(batch) % given] if is_resized else data.clone()
        return data.requires_grad_(tensor.requires_grad)

    example.arguments, example.keywords = copy_with((example.arguments, example.keywords), copy_of)
    return example


def _batch_among(left_over: Json, name: str) -> int | None:
    if unknown := sorted(left_over.keys() - {"batch"}):
        raise _model_error(f"'{name}' has no parameter '{unknown[0]}'.")
    batch = left_over.get("batch")
    if left_over and (type(batch) is not int or batch < 1):
        raise _model_error(f"The batch size must be a whole number above 0, not {batch!r}.")
    return batch


def load(call: Json, device: str) -> tuple[Example, int | None]:
    """Gives the example in eval mode on the device, and the batch size if its inputs had to be resized to that."""
    file, name, parameters = Path(call["file"]), call["name"], user_code.parameters_of(call)
    try:
        if file.suffix.lower() == ".pt2":
            batch = _batch_among(parameters, file.name)
            example = _exported_example(file, call["hash"], device)
        else:
            _seed_generators()
            function = user_code.function_of(call, _MODEL_ERROR)
            taken = user_code.taken_by(function, parameters, spent={"batch"})
            batch = _batch_among({key: parameters[key] for key in parameters.keys() - taken.keys()}, name)
            _seed_generators()  # again, since the file runs only for a process's first case
            example = _example_in(function(**taken), name)
        example = _with_own_inputs(example, batch)
        example.model.to(device)
        for tensor in tensors_in(example):  # `to` leaves out plain attributes
            if tensor.device.type != device:
                tensor.data = tensor.data.to(device)
    except (Exception, SystemExit) as error:
        raise blamed_on_model(error, call) from error
    return example, batch


def _fill_inputs(example: Example, tensors: list[Tensor]) -> None:
    with torch.no_grad():
        for own, tensor in zip(example.inputs(), tensors, strict=True):
            own.copy_(tensor)


def _takes(example: Example, tensors: list[Tensor]) -> bool:
    """Ids beyond the example's own are tried on a copy on the host, since a bad one would break a GPU's context."""
    pairs = list(zip(example.inputs(), tensors, strict=True))
    if any(own.is_floating_point() != tensor.is_floating_point() for own, tensor in pairs):
        return False
    ids = [(own.cpu(), tensor) for own, tensor in pairs if own.numel() and not own.is_floating_point()]
    if not all(torch.equal(tensor.to(own.dtype).to(tensor.dtype), tensor) for own, tensor in ids):
        return False
    if all(own.min() <= tensor.min() and tensor.max() <= own.max() for own, tensor in ids):
        return True
    try:
        trial = example.copy_on_host(torch.float32)
        _fill_inputs(trial, tensors)
        with torch.no_grad():
            trial.call()
    except Exception:
        return False
    return True


def share_inputs(example: Example, folder: str) -> Json:
    """Saves its inputs for the rivals in a race, or takes theirs if they suit it. Tells which it then has."""
    own = example.inputs()
    if any(each.is_complex() or each.is_quantized or each.layout != torch.strided for each in own):
        return {}
    if (found := rivals_inputs(folder, own, save_npy, load_npy)) and _takes(example, found):
        _fill_inputs(example, found)
    return {"inputs": [sketch_of(f"input_{number}", each) for number, each in enumerate(own)]}
