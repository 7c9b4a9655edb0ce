"""Activations, arithmetic and the terms of losses. They work in whatever layout their operands have."""

import functools
import math
from collections.abc import Callable
from typing import Any

import torch
from torch import nn
from torch.nn import functional

from ..builder import Builder, Emit, Value
from ..graph import Node

#: The modules that can work in place.
_OVERWRITING: dict[str, Callable[..., Any]] = {
    "relu": nn.ReLU,
    "relu6": nn.ReLU6,
    "leaky_relu": functools.partial(nn.LeakyReLU, 0.2),
    "elu": nn.ELU,
    "selu": nn.SELU,
    "hard_sigmoid": nn.Hardsigmoid,
    "silu": nn.SiLU,
    "hard_silu": nn.Hardswish,
    "mish": nn.Mish,
    "hard_tanh": nn.Hardtanh,
}
_MODULES: dict[str, Callable[[], Any]] = {
    "gelu": nn.GELU,
    "gelu_tanh": functools.partial(nn.GELU, "tanh"),
    "sigmoid": nn.Sigmoid,
    "softplus": nn.Softplus,
    "tanh": nn.Tanh,
    "log_sigmoid": nn.LogSigmoid,
    "softsign": nn.Softsign,
    "tanh_shrink": nn.Tanhshrink,
    "soft_shrink": nn.Softshrink,
    "hard_shrink": nn.Hardshrink,
}
_FUNCTIONS = {
    "linear": torch.clone,  # as an op of its own, it writes its output on every backend
    "exp": torch.exp,
    "log": torch.log,
    "sqrt": torch.sqrt,
    "square": torch.square,
    "abs": torch.abs,
    "erf": torch.erf,
}
_BINARY = {
    "add": torch.add,
    "subtract": torch.sub,
    "multiply": torch.mul,
    "divide": torch.div,
    "maximum": torch.maximum,
    "minimum": torch.minimum,
}
_LOSSES = {"squared error": functional.mse_loss, "binary cross-entropy": functional.binary_cross_entropy_with_logits}


def activation(name: str, in_place: bool = False) -> Any:
    """A module or a function."""
    if name in _OVERWRITING:
        return _OVERWRITING[name](inplace=in_place)
    return _MODULES[name]() if name in _MODULES else _FUNCTIONS[name]


def _applied(builder: Builder, node: Node, callee: Any) -> Value:
    layout = builder.layout_of(node.inputs[0])
    return Value(builder.call(callee, builder.operand(node.inputs[0], layout)), layout)


def _unary(builder: Builder, node: Node) -> Value:
    return _applied(
        builder, node, activation(node.op.get("function", node.name), builder.may_overwrite(node.inputs[0]))
    )


def _elu(builder: Builder, node: Node) -> Value:
    return _applied(builder, node, nn.ELU(float(node.op["alpha"]), builder.may_overwrite(node.inputs[0])))


def _rectifier(builder: Builder, node: Node) -> Value:
    slope, threshold, ceiling = (float(node.op[key]) for key in ("slope", "threshold", "ceiling"))
    in_place = builder.may_overwrite(node.inputs[0])
    if math.isinf(ceiling) and threshold == 0:
        return _applied(builder, node, nn.LeakyReLU(slope, in_place and slope >= 0))
    if math.isinf(ceiling) and slope == 0:
        return _applied(builder, node, nn.Threshold(threshold, 0.0, in_place))
    if slope == threshold == 0 < ceiling:
        return _applied(builder, node, nn.Hardtanh(0.0, ceiling, in_place))
    builder.is_composed = True
    layout = builder.layout_of(node.inputs[0])
    x = builder.operand(node.inputs[0], layout)
    above = x if math.isinf(ceiling) else builder.call(torch.clamp, x, max=ceiling)
    below = builder.method("mul_", builder.call(torch.sub, x, threshold), slope)
    return Value(builder.call(torch.where, builder.call(torch.gt, x, threshold), above, below), layout)


def _affine(builder: Builder, node: Node) -> Value:
    layout, factor, offset = builder.layout_of(node.inputs[0]), node.op["factor"], node.op["offset"]
    x, in_place = builder.operand(node.inputs[0], layout), builder.may_overwrite(node.inputs[0])
    if factor != 1 or offset == 0:
        x, in_place = builder.method("mul_", x, factor) if in_place else builder.call(torch.mul, x, factor), True
    if offset != 0:
        x = builder.method("add_", x, offset) if in_place else builder.call(torch.add, x, offset)
    return Value(x, layout, is_fresh=True)


def _binary(builder: Builder, node: Node) -> Value:
    layout, shape, function = builder.common_layout(node), builder.graph.shape(node.output), node.op["function"]
    operands = [builder.broadcast(each, layout, len(shape)) for each in node.inputs]
    for number, tensor in enumerate(node.inputs if function == "add" else ()):
        is_like_output = builder.graph.shape(tensor) == shape and builder.layout_of(tensor) == layout
        if is_like_output and builder.may_overwrite(tensor):
            return Value(builder.method("add_", operands[number], operands[1 - number]), layout, is_fresh=True)
    return Value(builder.call(_BINARY[function], *operands), layout, is_fresh=True)


def _parametric_relu(builder: Builder, node: Node) -> Value:
    shape, layout = builder.graph.shape(node.output), builder.layout_of(node.inputs[0])
    slopes = builder.graph.shape(node.inputs[1])
    slopes = (1,) * (len(shape) - len(slopes)) + slopes
    varying = [axis for axis, size in enumerate(slopes) if size > 1] or [len(shape)]
    first, end = varying[0], varying[-1] + 1
    if slopes[first:end] != shape[first:end]:  # nn.PReLU has slopes along one axis, or along neighbours taken as one
        builder.is_composed = True
        x, slope = (builder.broadcast(each, layout, len(shape)) for each in node.inputs)
        return Value(
            builder.call(torch.where, builder.call(torch.gt, x, 0), x, builder.call(torch.mul, x, slope)), layout
        )
    module = builder.blank(nn.PReLU, math.prod(slopes))
    builder.weights.bind(node.inputs[1], module, "weight")
    if first >= len(shape) - 1 and layout.spatial_axes == len(shape) - 2:
        return _applied(builder, node, module)
    merged = (math.prod(shape[:first]), math.prod(slopes), *shape[end:])
    return Value(builder.call(module, builder.operand(node.inputs[0], shape=merged)), shape=merged)


def _mask_rows(builder: Builder, node: Node) -> Value:
    builder.is_composed = True
    x = builder.operand(node.inputs[0])
    is_kept = builder.call(torch.any, builder.call(torch.ne, x, node.op["value"]), -1, keepdim=True)
    return Value(builder.call(torch.mul, x, is_kept))


def _loss(builder: Builder, node: Node) -> Value:
    layout = builder.common_layout(node)
    output, target = (builder.operand(each, layout) for each in node.inputs)
    return Value(builder.call(_LOSSES[node.name], output, target, reduction="none"), layout)


OPS: dict[str, Emit] = {
    "unary": _unary,
    "elu": _elu,
    "rectifier": _rectifier,
    "affine": _affine,
    "binary": _binary,
    "parametric relu": _parametric_relu,
    "mask rows": _mask_rows,
    **dict.fromkeys(("log_sigmoid", "softsign", "tanh_shrink", "hard_tanh", "soft_shrink", "hard_shrink"), _unary),
    **dict.fromkeys(_LOSSES, _loss),
}
