"""Tensors as sketches and as .npy files, without NumPy."""

import ast
import math
from pathlib import Path

import torch
from layerbench_worker import seeded
from layerbench_worker.framework import Tensor
from layerbench_worker.protocol import Json

_MAGIC = b"\x93NUMPY"
_ALIGNMENT = 64
_TYPES = {
    "|b1": torch.bool,
    "|u1": torch.uint8,
    "|i1": torch.int8,
    "<i2": torch.int16,
    "<i4": torch.int32,
    "<i8": torch.int64,
    "<f2": torch.float16,
    "<f4": torch.float32,
    "<f8": torch.float64,
}
_CODES = {dtype: code for code, dtype in _TYPES.items()}


def sketch_of(name: str, tensor: Tensor) -> Json:
    """Of a dense tensor of real numbers, on any device and in any memory format."""
    return seeded.sketch_of(torch, name, tensor.detach().cpu())


def save_npy(file: Path, tensor: Tensor) -> None:
    """Makes the file's folder too. A type that NumPy lacks, such as bf16, is saved as f32."""
    dtype = tensor.dtype if tensor.dtype in _CODES else torch.float32
    header = repr({"descr": _CODES[dtype], "fortran_order": False, "shape": tuple(tensor.shape)}).encode()
    header += b" " * (-(len(_MAGIC) + 5 + len(header)) % _ALIGNMENT) + b"\n"
    elements = bytearray(tensor.numel() * dtype.itemsize)
    if elements:
        torch.frombuffer(elements, dtype=dtype).view(tensor.shape).copy_(tensor.detach())
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("wb") as stream:
        stream.writelines([_MAGIC, b"\x01\x00", len(header).to_bytes(2, "little"), header, elements])


def load_npy(file: Path) -> Tensor:
    """Raises ValueError, with the file's name, unless it holds a whole array of plain numbers."""
    content = bytearray(file.read_bytes())
    start = len(_MAGIC) + (4 if content.startswith(_MAGIC + b"\x01") else 6)
    end = start + int.from_bytes(content[len(_MAGIC) + 2 : start], "little")
    try:
        header = ast.literal_eval(content[start:end].decode()) if content.startswith(_MAGIC) else {}
        dtype, shape, is_reversed = _TYPES[header["descr"]], list(header["shape"]), header["fortran_order"]
        elements = (
            torch.frombuffer(content, dtype=dtype, offset=end) if math.prod(shape) else torch.empty(0, dtype=dtype)
        )
        if is_reversed:
            return elements.view(shape[::-1]).permute(list(reversed(range(len(shape))))).contiguous()
        return elements.view(shape).clone()  # into memory that is aligned as PyTorch's own
    except (ValueError, SyntaxError, TypeError, KeyError, RuntimeError) as error:
        raise ValueError(f"'{file.name}' is cut short, or is no .npy file of plain numbers.") from error
