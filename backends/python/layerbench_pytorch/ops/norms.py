"""Normalizations, and the other ops that work along some axes."""

import math
from typing import Any

import torch
from torch import nn
from torch.nn import functional

from ..builder import Builder, Emit, Value
from ..graph import Node
from ..layout import PLAIN, Layout

_REDUCTIONS = {"sum": torch.sum, "mean": torch.mean, "max": torch.amax, "min": torch.amin}
#: By the rank of their input.
_BATCH_NORMS = {2: nn.BatchNorm1d, 3: nn.BatchNorm1d, 4: nn.BatchNorm2d, 5: nn.BatchNorm3d}


def _bind_gamma_and_beta(builder: Builder, node: Node, module: Any) -> None:
    weights = iter(node.inputs[1:])
    for flag, name in (("scale", "weight"), ("center", "bias")):
        if node.op.get(flag):
            builder.weights.bind(next(weights), module, name)
        else:
            setattr(module, name, None)


def _batch_norm(builder: Builder, node: Node) -> Value:
    shape, axis, layout = builder.graph.shape(node.output), node.op["axis"], PLAIN
    if axis == len(shape) - 1 and 3 <= len(shape) <= 5:
        layout = builder.spatial_layout(node.inputs[0])
    else:
        inner = shape[axis + 1 :]
        shape = (math.prod(shape[:axis]), shape[axis], *([math.prod(inner)] if inner else []))
    sizes = layout.ordered(shape)
    module = builder.blank(_BATCH_NORMS[len(sizes)], sizes[1], node.op["epsilon"])
    module.train(builder.is_training and not node.op.get("is_frozen")).reset_running_stats()
    _bind_gamma_and_beta(builder, node, module)
    builder.weights.bind(node.inputs[-2], module, "running_mean")
    builder.weights.bind(node.inputs[-1], module, "running_var")
    return Value(builder.call(module, builder.operand(node.inputs[0], layout, shape)), layout, shape, is_fresh=True)


def _axis_norm(builder: Builder, node: Node) -> Value:
    shape, axes, epsilon = builder.graph.shape(node.output), tuple(node.axes), node.op["epsilon"]
    x = builder.operand(node.inputs[0])
    if node.op["kind"] == "unit_length":
        return Value(builder.call(functional.normalize, x, dim=axes, eps=math.sqrt(epsilon)))
    kind = nn.LayerNorm if node.op["kind"] == "standard" else nn.RMSNorm
    module = builder.blank(kind, [shape[axis] for axis in axes], epsilon)
    _bind_gamma_and_beta(builder, node, module)
    last_axes = tuple(range(len(shape) - len(axes), len(shape)))
    if axes == last_axes:
        return Value(builder.call(module, x))
    builder.is_composed = True
    normalized = builder.call(module, builder.view("movedim", x, axes, last_axes))
    return Value(builder.dense_if_given_out(node, builder.view("movedim", normalized, last_axes, axes)))


def _group_norm(builder: Builder, node: Node) -> Value:
    shape, layout = builder.graph.shape(node.output), builder.spatial_layout(node.inputs[0])
    if len(shape) > 5:  # channels-last memory has at most five axes
        shape, layout = (shape[0], math.prod(shape[1:-1]), shape[-1]), Layout(1)
    module = builder.blank(nn.GroupNorm, node.op["groups"], shape[-1], node.op["epsilon"])
    ones = module.weight.requires_grad_(False).fill_(1)
    _bind_gamma_and_beta(builder, node, module)
    if node.op.get("center") and not node.op.get("scale"):  # its backward pass fails on a beta without a gamma
        module.weight = ones
    # On a CPU, its channels-last backward pass crashes unless it is asked for the input's gradient too.
    needs_gradients = [builder.is_training and builder.graph.leads_back_to_gradient(each) for each in node.inputs]
    if builder.device == "cpu" and any(needs_gradients) and not needs_gradients[0]:
        layout = layout._replace(is_contiguous=True)
        x = builder.method("contiguous", builder.operand(node.inputs[0], layout, shape))
    else:
        x = builder.operand(node.inputs[0], layout, shape)
    return Value(builder.call(module, x), layout, shape)


def _softmax(builder: Builder, node: Node) -> Value:
    shape, axes = builder.graph.shape(node.output), node.axes
    merged = (*shape[: axes.start], math.prod(shape[axes.start : axes.stop]), *shape[axes.stop :])
    return Value(builder.call(nn.Softmax(axes.start), builder.operand(node.inputs[0], shape=merged)), shape=merged)


def _log_softmax(builder: Builder, node: Node) -> Value:
    return Value(builder.call(nn.LogSoftmax(-1), builder.operand(node.inputs[0])))


def _gated_linear_unit(builder: Builder, node: Node) -> Value:
    return Value(builder.call(nn.GLU(), builder.operand(node.inputs[0])))


def _reduce(builder: Builder, node: Node) -> Value:
    shape = builder.graph.shape(node.output)
    layout, reader = builder.layout_of(node.inputs[0]), builder.graph.sole_reader(node.output)
    function, x = _REDUCTIONS[node.op["reduction"]], builder.operand(node.inputs[0], layout)
    axes = [layout.axis(axis, len(shape)) for axis in node.axes]
    is_over_space = node.axes == range(len(shape) - 1 - layout.spatial_axes, len(shape) - 1)
    if reader and reader.name == "reshape" and (is_over_space or not layout.spatial_axes):
        axes = list(range(layout.channel_axis + 1, 0)) if is_over_space else axes
        return Value(builder.call(function, x, axes), shape=(*shape[: node.axes.start], *shape[node.axes.stop :]))
    return Value(builder.call(function, x, axes, keepdim=True), layout)


OPS: dict[str, Emit] = {
    "batch norm": _batch_norm,
    "axis norm": _axis_norm,
    "group norm": _group_norm,
    "softmax": _softmax,
    "log softmax": _log_softmax,
    "gated linear unit": _gated_linear_unit,
    "reduce": _reduce,
}
