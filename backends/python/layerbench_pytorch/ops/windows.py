"""Convolutions, pools and upsampling. PyTorch pads both ends of an axis alike, so other padding may take a copy."""

import math
from typing import Any

import torch
from layerbench_worker.protocol import Json
from torch import nn

from ..builder import Builder, Emit, Value, Variable
from ..graph import Node, Shape
from ..layout import Layout
from ..weights import as_kernel
from .movement import padded

_MEMORY_FORMATS = {2: torch.channels_last, 3: torch.channels_last_3d}


def blank_convolution(builder: Builder, kind: str, rank: int, *arguments: Any, **options: Any) -> Any:
    module = builder.blank(getattr(nn, f"{kind}{rank}d"), *arguments, **options)
    return module.to(memory_format=_MEMORY_FORMATS[rank])


def _placements(axis: Json, size: int, rounds_up: bool = False) -> int:
    """How many there are in PyTorch, if it pads both ends as the window pads the first."""
    room = size + 2 * axis["pad_before"] - (axis["size"] - 1) * axis["dilation"] - 1
    if not rounds_up:
        return int(room // axis["stride"] + 1)
    return int(min(math.ceil(room / axis["stride"]) + 1, math.ceil((size + axis["pad_before"]) / axis["stride"])))


def _space(builder: Builder, tensor: int) -> Shape:
    shape = builder.graph.shape(tensor)
    return Layout(len(shape) - 2).ordered(shape)[2:]


def _pads_by_itself(builder: Builder, node: Node, rounds_up: bool = False) -> bool:
    """The padding at the far end only decides how many placements there are."""
    sizes, counts = _space(builder, node.inputs[0]), _space(builder, node.output)
    return counts == tuple(_placements(*pair, rounds_up) for pair in zip(node.op["window"], sizes, strict=True))


def _convolving(builder: Builder, node: Node, kind: str, **options: Any) -> Any:
    x, kernel, *bias = node.inputs
    sizes, channels = node.along_window("size"), builder.graph.shape(x)[-1]
    options |= {"stride": node.along_window("stride"), "dilation": node.along_window("dilation"), "bias": bool(bias)}
    module = blank_convolution(builder, kind, len(sizes), channels, node.op["filters"], sizes, **options)
    builder.weights.bind(kernel, module, "weight", pieces=as_kernel)
    if bias:
        builder.weights.bind(bias[0], module, "bias")
    return module


def _convolution(builder: Builder, node: Node) -> Value:
    layout = Layout(len(builder.graph.shape(node.output)) - 2)
    x, padding = builder.operand(node.inputs[0], layout), node.along_window("pad_before")
    if not _pads_by_itself(builder, node):
        builder.is_composed = True
        x, padding = padded(builder, x, padding, node.along_window("pad_after")), [0] * len(padding)
    module = _convolving(builder, node, "Conv", padding=padding, groups=node.op["groups"])
    return Value(builder.call(module, x), layout, is_fresh=True)


def _transposed_convolution(builder: Builder, node: Node) -> Value:
    layout, padding = Layout(len(builder.graph.shape(node.output)) - 2), node.along_window("pad_before")
    extra = [axis["pad_before"] - axis["pad_after"] for axis in node.op["window"]]
    module = _convolving(
        builder, node, "ConvTranspose", padding=padding, output_padding=[max(each, 0) for each in extra]
    )
    output = builder.call(module, builder.operand(node.inputs[0], layout))
    if min(extra) < 0:
        builder.is_composed = True
        output = padded(builder, output, [0] * len(extra), [min(each, 0) for each in extra])
    return Value(output, layout, is_fresh=True)


def _pool_padding(builder: Builder, node: Node) -> Json | None:
    """The options with which a pool's own padding gives this window, if there are any."""
    if any(axis["pad_before"] > axis["size"] // 2 for axis in node.op["window"]):
        return None
    for rounds_up in (False, True):
        if _pads_by_itself(builder, node, rounds_up):
            return {"padding": node.along_window("pad_before"), "ceil_mode": rounds_up}
    return None


def _pool(node: Node, kind: str, **options: Any) -> Any:
    sizes = node.along_window("size")
    return getattr(nn, f"{kind}Pool{len(sizes)}d")(sizes, node.along_window("stride"), **options)


def _padded_for(builder: Builder, node: Node, x: Variable, value: float) -> Variable:
    builder.is_composed = True
    return padded(builder, x, node.along_window("pad_before"), node.along_window("pad_after"), value)


def _max_pool(builder: Builder, node: Node) -> Value:
    layout, padding = builder.spatial_layout(node.inputs[0]), _pool_padding(builder, node)
    x = builder.operand(node.inputs[0], layout)
    module = _pool(node, "Max", dilation=node.along_window("dilation"), **(padding or {}))
    return Value(builder.call(module, x if padding else _padded_for(builder, node, x, -math.inf)), layout)


def _average_pool(builder: Builder, node: Node) -> Value:
    layout, padding = builder.spatial_layout(node.inputs[0]), _pool_padding(builder, node)
    if layout.spatial_axes == 3:  # nn.AvgPool3d has no channels-last kernel, and would copy
        layout = Layout(3, is_contiguous=True)
    x = builder.operand(node.inputs[0], layout)
    sizes, counts = _space(builder, node.inputs[0]), _space(builder, node.output)
    # nn.AvgPool3d refuses a window that is larger than its input, whatever the padding.
    if padding and (len(sizes) < 3 or all(map(int.__le__, node.along_window("size"), sizes))):
        return Value(builder.call(_pool(node, "Avg", count_include_pad=False, **padding), x), layout)
    factors = torch.ones(())  # with which the zeros do not count after all
    for axis, size, count in zip(node.op["window"], sizes, counts, strict=True):
        first = torch.arange(count) * axis["stride"] - axis["pad_before"]
        factors = factors[..., None] * axis["size"] / ((first + axis["size"]).clamp(max=size) - first.clamp(min=0))
    means = builder.call(_pool(node, "Avg"), _padded_for(builder, node, x, 0))
    return Value(builder.call(torch.mul, means, builder.constant(factors.to(builder.dtype))), layout)


def _upsample(builder: Builder, node: Node) -> Value:
    layout, factors = builder.spatial_layout(node.inputs[0]), tuple(node.op["factors"])
    # Plain `nearest` multiplies by the factor's rounded inverse, which picks a wrong element for some factors.
    mode = ("bilinear", "trilinear")[len(factors) - 2] if node.op.get("interpolates") else "nearest-exact"
    return Value(
        builder.call(nn.Upsample(scale_factor=factors, mode=mode), builder.operand(node.inputs[0], layout)), layout
    )


OPS: dict[str, Emit] = {
    "convolution": _convolution,
    "transposed convolution": _transposed_convolution,
    "max pool": _max_pool,
    "average pool": _average_pool,
    "upsample": _upsample,
}
