"""A user's module with its example inputs, and the tensors that lie anywhere within such objects."""

import contextlib
import copy
import functools
import sys
import types
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import torch
from layerbench_worker.framework import Tensor
from layerbench_worker.protocol import Json

Holder = TypeVar("Holder")


def _children_of(value: Any, enters_modules: bool) -> list[Any]:
    if isinstance(value, torch.Tensor | type):
        return []
    if isinstance(value, torch.nn.Module):
        return [vars(value)] if enters_modules else []
    if isinstance(value, Mapping):
        return list(value.values())
    if isinstance(value, list | tuple | deque):
        return list(value)
    # A logger or a traced graph leads to much of the process, and to no data of the model.
    home = type(value).__module__
    is_machinery = home.partition(".")[0] in sys.stdlib_module_names or home.startswith("torch.fx")
    if isinstance(value, types.SimpleNamespace) or (hasattr(value, "__dict__") and not is_machinery):
        return [vars(value)]
    return []


def parts_of(value: Any, enters_modules: bool = True) -> Iterator[Any]:
    """The value and all that it holds, depth first. What holds others is entered only once."""
    pending, entered = [value], dict[int, Any]()
    while pending:
        part = pending.pop()
        yield part
        if id(part) not in entered and (children := _children_of(part, enters_modules)):
            entered[id(part)] = part
            pending += reversed(children)


def tensors_in(value: Any) -> list[Tensor]:
    """Each once, with a module's weights, buffers and plain attributes."""
    return list({id(part): part for part in parts_of(value) if isinstance(part, torch.Tensor)}.values())


def outputs_in(result: Any) -> list[Tensor]:
    """What a call has returned, as dense tensors of real numbers. The check and the export share this order."""
    found = [part for part in parts_of(result, enters_modules=False) if isinstance(part, torch.Tensor)]
    dense = [each if each.layout == torch.strided else each.to_dense() for each in found]
    return [torch.view_as_real(each.resolve_conj()) if each.is_complex() else each for each in dense]


def outputs_agree(ones: Sequence[Tensor], others: Sequence[Tensor], within: float) -> bool:
    """By their relative L2 distance. Masked scores may be infinite, so only finite elements count."""
    if [each.shape for each in ones] != [each.shape for each in others]:
        return False
    pairs = ([each.double().nan_to_num(0, 0, 0) for each in pair] for pair in zip(ones, others, strict=True))
    return all(torch.dist(one, other) <= within * one.norm() for one, other in pairs)


def _with_cells(function: Any, cells: dict[int, Any]) -> Any:
    closure = tuple(cells.get(id(cell), cell) for cell in function.__closure__)
    twin = types.FunctionType(function.__code__, function.__globals__, None, function.__defaults__, closure)
    twin.__kwdefaults__ = function.__kwdefaults__
    return functools.update_wrapper(twin, function)


def copy_with(value: Holder, replacement: Callable[[Tensor], Tensor]) -> Holder:
    """A deep copy, in which each tensor is its replacement.

    Its closures refer to the copy too. Otherwise a hook would store its features in the original, and the copy would
    return those of an earlier call.
    """
    parts = {id(part): part for part in parts_of(value)}
    copies = {id(each): replacement(each) for each in tensors_in(value)}
    closures = [each for each in parts.values() if isinstance(each, types.FunctionType) and each.__closure__]
    held = {}
    for cell in (cell for function in closures for cell in function.__closure__ or ()):
        with contextlib.suppress(ValueError):  # it is empty
            if id(cell.cell_contents) in parts and not isinstance(cell.cell_contents, int | float | str | None):
                held[id(cell)] = cell.cell_contents
    cells = {key: types.CellType() for key in held}
    copies |= {id(each): _with_cells(each, cells) for each in closures}
    copied = copy.deepcopy(value, copies)
    for key, content in held.items():
        cells[key].cell_contents = copies.get(id(content), content)
    return copied


@dataclass
class Example:
    model: Any
    arguments: tuple[Any, ...]
    keywords: Json
    #: Whether it comes from a .pt2 file, whose graph stays in the mode that it was exported in.
    is_exported: bool = False
    #: Whether we have changed its memory format.
    is_rearranged: bool = False

    def call(self) -> Any:
        return self.model(*self.arguments, **self.keywords)

    def inputs(self) -> list[Tensor]:
        return tensors_in((self.arguments, self.keywords))

    def copy_on_host(self, dtype: Any) -> "Example":
        """With all its floating tensors in that type, and in the memory format that it came in."""

        def copy_of(tensor: Tensor) -> Tensor:
            layout = torch.contiguous_format if self.is_rearranged and tensor.dim() == 4 else torch.preserve_format
            own_type = dtype if tensor.is_floating_point() else tensor.dtype
            data = tensor.detach().to("cpu", own_type, copy=True, memory_format=layout)
            if isinstance(tensor, torch.nn.Parameter):
                return torch.nn.Parameter(data, tensor.requires_grad)
            return data.requires_grad_(tensor.requires_grad and tensor.is_leaf)

        copied = copy_with(self, copy_of)
        for module in copied.model.modules():
            if isinstance(module, torch.jit.ScriptModule):  # it copies its tensors by itself, as they are
                for name, tensor in (*module.named_parameters(recurse=False), *module.named_buffers(recurse=False)):
                    setattr(module, name, copy_of(tensor).requires_grad_(tensor.requires_grad))
        return copied
