"""Ops that move elements and compute nothing."""

from collections.abc import Sequence

import torch
from torch.nn import functional

from ..builder import Builder, Emit, Value, Variable
from ..graph import Node


def padded(builder: Builder, x: Variable, before: Sequence[int], after: Sequence[int], value: float = 0) -> Variable:
    """Along the last axes of `x`. Negative numbers crop, and the result is a copy then too."""
    pairs = list(zip(before, after, strict=True))
    while pairs and pairs[0] == (0, 0):
        del pairs[0]
    return builder.call(functional.pad, x, [each for pair in reversed(pairs) for each in pair], value=value)


def _pad(builder: Builder, node: Node) -> Value:
    layout = builder.layout_of(node.inputs[0])
    before, after = layout.ordered(node.op["before"], 0), layout.ordered(node.op["after"], 0)
    return Value(padded(builder, builder.operand(node.inputs[0], layout), before, after), layout)


def _transpose(builder: Builder, node: Node) -> Value:
    view = builder.view("permute", builder.operand(node.inputs[0]), node.op["axes"])
    return Value(builder.dense_if_given_out(node, view))


def _features(builder: Builder, node: Node) -> Value:
    count = builder.graph.shape(node.output)[-1]
    view = builder.view("narrow", builder.operand(node.inputs[0]), -1, node.op["first"], count)
    return Value(builder.dense_if_given_out(node, view))


def _concatenate(builder: Builder, node: Node) -> Value:
    layout = builder.common_layout(node)
    axis = layout.axis(node.op["axis"], len(builder.graph.shape(node.output)))
    return Value(builder.call(torch.cat, [builder.operand(each, layout) for each in node.inputs], axis), layout)


def _transfer(builder: Builder, node: Node) -> Value:
    device = "cpu" if node.op.get("to_host") else builder.device
    return Value(builder.method("to", builder.operand(node.inputs[0]), device, copy=True))


OPS: dict[str, Emit] = {
    "pad": _pad,
    "transpose": _transpose,
    "features": _features,
    "concatenate": _concatenate,
    "transfer": _transfer,
}
