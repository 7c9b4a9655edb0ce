"""The ops of language models: products with quantised weights, and attention with a cache."""

import math
import warnings

import torch
from layerbench_worker.framework import Tensor
from layerbench_worker.protocol import unsupported
from torch import nn
from torch.nn import functional

from ..builder import Builder, Emit, Value
from ..graph import Node


class _DynamicInt8(nn.Module):  # type: ignore[misc]
    """What `quantize_dynamic` makes of nn.Linear: one call quantises the activations and multiplies."""

    title = "quantized.linear_dynamic"

    def load(self, codes: Tensor, scales: Tensor) -> None:
        zeros = torch.zeros(codes.shape[1], dtype=torch.int64)
        with warnings.catch_warnings():  # of its planned move to torchao
            warnings.simplefilter("ignore")
            weight = torch._make_per_channel_quantized_tensor(codes.t().contiguous(), scales[0].double(), zeros, 0)
        self.packed = torch.ops.quantized.linear_prepack(weight, None)
        # Without VNNI, pairs of products are added in 16 bits, so the activations must leave a bit free.
        self.reduces_range = not torch.cpu._is_vnni_supported()

    def forward(self, x: Tensor) -> Tensor:
        return torch.ops.quantized.linear_dynamic(x, self.packed, self.reduces_range)


class _RowwiseInt8(nn.Module):  # type: ignore[misc]
    """For a GPU, for the half types, and for torch.compile, which cannot look into a packed weight."""

    title = "torch._int_mm"

    def __init__(self, device: str, rows: int) -> None:
        super().__init__()
        self.device = device
        #: A GPU's kernel takes only more than 16 rows.
        self.padding = 32 - rows if device != "cpu" and rows <= 16 else 0

    def load(self, codes: Tensor, scales: Tensor) -> None:
        self.register_buffer("codes", codes.to(self.device).t().contiguous())
        self.register_buffer("scales", scales.to(self.device, copy=True))

    def forward(self, x: Tensor) -> Tensor:
        steps = x.abs().amax(-1, keepdim=True).float().clamp_min(1e-30) / 127
        rounded = (x / steps).round().to(torch.int8)
        if self.padding:
            sums = torch._int_mm(functional.pad(rounded, (0, 0, 0, self.padding)), self.codes.t())[: len(x)]
        else:
            sums = torch._int_mm(rounded, self.codes.t())
        return (sums * steps * self.scales).to(x.dtype)


class _PackedInt4(nn.Module):  # type: ignore[misc]
    """Only with bf16 activations is this kernel vectorised. In f32 it takes fifty times as long."""

    title = "aten._weight_int4pack_mm_for_cpu"

    def load(self, codes: Tensor, scales: Tensor) -> None:
        self.group_size = len(codes) // len(scales)
        self.register_buffer("packed", self._packed(codes + 8))
        pairs = torch.stack([scales, torch.zeros_like(scales)], -1)
        self.register_buffer("scales_and_zeros", pairs.to(self.packed.device, torch.bfloat16))

    def _packed(self, unsigned: Tensor) -> Tensor:
        return torch._convert_weight_to_int4pack_for_cpu(unsigned.t().contiguous().to(torch.int32), 1)

    def forward(self, x: Tensor) -> Tensor:
        multiply = torch._weight_int4pack_mm_for_cpu
        return multiply(x.bfloat16(), self.packed, self.group_size, self.scales_and_zeros).to(x.dtype)


class _PackedInt4OnGpu(_PackedInt4):
    title = "aten._weight_int4pack_mm"

    def _packed(self, unsigned: Tensor) -> Tensor:
        by_output = unsigned.to("cuda", torch.uint8).t()
        tiles = math.gcd(len(unsigned) // 16, 8)  # of 16 inputs, which a thread loads at once
        return torch._convert_weight_to_int4pack((by_output[:, ::2] << 4 | by_output[:, 1::2]).contiguous(), tiles)

    def forward(self, x: Tensor) -> Tensor:
        return torch._weight_int4pack_mm(x.bfloat16(), self.packed, self.group_size, self.scales_and_zeros).to(x.dtype)


def _int8_module(builder: Builder, rows: int, depth: int, columns: int) -> _DynamicInt8 | _RowwiseInt8:
    builder.quantized_math = "int8_activations"
    if builder.device == "cpu" and not builder.is_compiled and builder.dtype == torch.float32:
        return _DynamicInt8()
    if builder.device != "cpu" and (depth % 8 or columns % 8):
        raise unsupported("On a GPU, its int8 kernel needs multiples of 8 inputs and outputs.")
    builder.is_composed = True
    return _RowwiseInt8(builder.device, rows)


def _int4_module(builder: Builder, group_size: int, columns: int) -> _PackedInt4:
    builder.quantized_math = builder.quantized_math or "bf16_activations"
    if builder.device != "cpu" and torch.cuda.get_device_capability() < (8, 0):
        raise unsupported("Its int4 kernel needs compute capability 8.")
    module, multiple = (_PackedInt4(), 16) if builder.device == "cpu" else (_PackedInt4OnGpu(), 8)
    if columns % multiple or group_size < 32:
        raise unsupported(f"Its int4 kernel needs groups of at least 32, and a multiple of {multiple} outputs.")
    return module


def _quantized_linear(builder: Builder, node: Node) -> Value:
    x, kernel, *bias = node.inputs
    quantization, (depth, columns) = node.op["quantization"], builder.graph.shape(kernel)
    rows = torch.Size(builder.graph.shape(x)).numel() // depth
    module = (
        _int8_module(builder, rows, depth, columns)
        if quantization["bits"] == 8
        else _int4_module(builder, quantization["group_size"], columns)
    )
    builder.weights.quantized[kernel] = (quantization, module.load)
    product = builder.call(module, builder.operand(x, shape=(rows, depth)))
    if bias:
        product = builder.method("add_", product, builder.operand(bias[0]))
    return Value(product, shape=(rows, columns), is_fresh=True)


class _CachedAttention(nn.Module):  # type: ignore[misc]
    title = "F.scaled_dot_product_attention"

    def __init__(self, shape: tuple[int, ...], tokens: int, scale: float, device: str, dtype: torch.dtype) -> None:
        """The shape is that of the whole cache: [batch, key heads, positions, size]."""
        super().__init__()
        self.context, self.scale = shape[2] - tokens, scale
        self.register_buffer("keys", torch.zeros(shape, device=device, dtype=dtype))
        self.register_buffer("values", torch.zeros(shape, device=device, dtype=dtype))
        # `is_causal` knows no offset, and would let the first query see only the first key.
        seen = torch.ones(tokens, shape[2], device=device, dtype=torch.bool).tril(self.context)
        mask = torch.zeros(seen.shape, device=device, dtype=dtype).masked_fill(~seen, -torch.inf)
        self.register_buffer("mask", mask if self.context and tokens > 1 else None)

    def forward(self, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        attend = functional.scaled_dot_product_attention
        self.keys[:, :, self.context :] = key.transpose(1, 2)
        self.values[:, :, self.context :] = value.transpose(1, 2)
        batch, tokens, _, size = query.shape
        # As the rows of one matrix, the heads that share a key head read it only once. A GPU's kernels split a long
        # cache among their cores only for a single row.
        if tokens == 1 and not query.is_cuda:
            rows = query.reshape(batch, key.shape[2], -1, size)
            return attend(rows, self.keys, self.values, scale=self.scale).reshape(query.shape)
        options = {"is_causal": not self.context, "scale": self.scale, "enable_gqa": True}
        return attend(query.transpose(1, 2), self.keys, self.values, self.mask, **options).transpose(1, 2)


def _cached_attention(builder: Builder, node: Node) -> Value:
    batch, tokens, key_heads, size = builder.graph.shape(node.inputs[1])
    context = builder.graph.shape(node.inputs[3])[2] if len(node.inputs) > 3 else 0
    shape = (batch, key_heads, context + tokens, size)
    module = _CachedAttention(shape, tokens, float(node.op["scale"]), builder.device, builder.dtype)
    for weight, name in zip(node.inputs[3:], ("keys", "values"), strict=False):
        builder.weights.bind(weight, module, name, pieces=lambda cache: [cache[:, :, :context]])
    return Value(builder.call(module, *map(builder.operand, node.inputs[:3])))


OPS: dict[str, Emit] = {"quantized linear": _quantized_linear, "cached attention": _cached_attention}
