"""Runs any module in float64, exactly or with errors like those of a narrower type.

It works on each op as PyTorch dispatches it, so it also covers tensors that a module makes or casts by itself, exported
and scripted graphs, and the backward pass.
"""

import contextlib
import math
import re
from collections.abc import Iterator
from typing import Any

import torch
from layerbench_worker.framework import Tensor
from torch.overrides import TorchFunctionMode
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map

#: Their results are off by a share of their terms, however small they are themselves.
_SUMS = re.compile(r"^(add|b)?m[mv]$|^convolution|native_\w+_norm|attention")
#: What single precision misses such a result by.
_SUMMING_ERROR = 2.0**-20
#: The least error can change their results by a whole step.
_CHOICES = re.compile(r"topk|sort|argm(ax|in)|m(ax|in)|kthvalue|\w*nms|[gl][te]|bucketize|round|floor|ceil|trunc|sign")
#: So many elements stay in the cache. It is a prime, so that the signs' period fits no tensor's rows.
_CHUNK = 32749


def _name_of(op: Any) -> str:
    return str(op.__name__).partition(".")[0]


def _floats_in(value: Any) -> list[Tensor]:
    return [each for each in tree_leaves(value) if isinstance(each, torch.Tensor) and each.is_floating_point()]


def _widened(value: Any) -> Any:
    if isinstance(value, torch.Tensor):
        return value.to("cpu", _widened(value.dtype))
    if isinstance(value, torch.dtype):
        return torch.float64 if value.is_floating_point else torch.complex128 if value.is_complex else value
    return torch.device("cpu") if isinstance(value, torch.device) else value


class Errors:
    """Seeded errors as large as those of a type, times `scale`. Opposite scales give opposite errors."""

    def __init__(self, dtype: Any, scale: float, seed: int) -> None:
        self._dtype = dtype
        self._generator = torch.Generator().manual_seed(seed)
        self._signs = (2 * torch.randint(2, (2 * _CHUNK,), generator=self._generator) - 1).double() * scale
        self._share = max(torch.finfo(dtype).eps / 4, torch.finfo(torch.float32).eps)

    def round(self, tensor: Tensor) -> None:
        """For weights and inputs, which every contender rounds alike."""
        self._store(tensor, tensor)

    def add_to(self, tensor: Tensor, is_sum: bool) -> None:
        """What the type holds exactly stays as it is. So sizes, masks and moved data get no error."""
        elements = tensor.reshape(-1)
        for chunk in elements.split(_CHUNK):
            first = int(torch.randint(_CHUNK, (), generator=self._generator))
            if not (is_inexact := chunk.to(self._dtype) != chunk).any():
                continue
            sizes = chunk.abs().mul_(self._share)
            if is_sum:
                sizes.clamp_(min=(_SUMMING_ERROR + self._share) * float(chunk.norm()) / math.sqrt(len(chunk)))
            self._store(chunk, chunk.addcmul(sizes.mul_(is_inexact), self._signs[first : first + len(chunk)]))
        if elements.data_ptr() != tensor.data_ptr():
            tensor.copy_(elements.view(tensor.shape))

    def _store(self, target: Tensor, numbers: Tensor) -> None:
        """Nothing overflows, since a mask may hold the lowest number of float64."""
        rounded = numbers.to(self._dtype)
        target.copy_(torch.where(rounded.isfinite(), rounded, target))


class Watch(TorchDispatchMode):  # type: ignore[misc]
    """Notes what bears on a module's rounding errors, and changes nothing."""

    supports_higher_order_operators = True

    def __init__(self) -> None:
        super().__init__()
        self.data_types: set[Any] = set()
        #: Whether it chooses by the values of floating numbers, as top-k and non-maximum suppression do.
        self.chooses = False
        #: Whether it packs sequences of different lengths, as the fast path of PyTorch's transformer does.
        self.packs_sequences = False

    def __torch_dispatch__(self, op: Any, _: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = op(*args, **(kwargs or {}))
        self.data_types |= {each.dtype for each in _floats_in(result)}
        self.packs_sequences |= any(each.is_nested for each in _floats_in(result))
        self.chooses |= bool(_CHOICES.fullmatch(_name_of(op)) and _floats_in(args))
        return result


class _InFloat64(TorchDispatchMode):  # type: ignore[misc]
    supports_higher_order_operators = True

    def __init__(self, errors: Errors | None) -> None:
        super().__init__()
        self._errors = errors

    def __torch_dispatch__(self, op: Any, _: Any, args: Any = (), kwargs: Any = None) -> Any:
        if op is torch.ops.aten.view.dtype and (args[0].is_floating_point() or args[1].is_floating_point):
            raise TypeError("It reads the bits of floating numbers.")
        args, kwargs = tree_map(_widened, (args, kwargs or {}))
        result = tree_map(_widened, op(*args, **kwargs))
        if self._errors and not getattr(op, "is_view", False):
            for tensor in _floats_in(result):
                if tensor.layout == torch.strided and not tensor.is_nested:
                    self._errors.add_to(tensor, bool(_SUMS.search(_name_of(op))))
        return result


class _WithSingleEpsilon(TorchFunctionMode):  # type: ignore[misc]
    """An RMS norm takes its default epsilon from the data type, so it would be another function in float64."""

    def __torch_function__(self, function: Any, _: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        if getattr(function, "__name__", "").partition(".")[0] == "rms_norm":
            given = args[3] if len(args) > 3 else kwargs.get("eps")
            args, kwargs = args[:3], kwargs | {"eps": torch.finfo(torch.float32).eps if given is None else given}
        return function(*args, **kwargs)


@contextlib.contextmanager
def without_fast_path() -> Iterator[None]:
    """That of PyTorch's attention and transformer layers is one op, which no export or compiler takes."""
    was_enabled = torch.backends.mha.get_fastpath_enabled()
    torch.backends.mha.set_fastpath_enabled(False)
    try:
        yield
    finally:
        torch.backends.mha.set_fastpath_enabled(was_enabled)


@contextlib.contextmanager
def in_float64(errors: Errors | None) -> Iterator[None]:
    default = torch.get_default_dtype()
    torch.set_default_dtype(torch.float64)
    try:
        with without_fast_path(), _WithSingleEpsilon(), _InFloat64(errors):
            yield
    finally:
        torch.set_default_dtype(default)
