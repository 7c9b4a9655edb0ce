"""Recurrent layers: PyTorch's own modules where their arithmetic is Keras's, and loops otherwise."""

from collections.abc import Sequence
from typing import Any

import torch
from layerbench_worker.framework import Tensor
from torch import nn

from .. import cells
from ..builder import Builder, Emit, Value
from ..graph import Node
from ..layout import Layout
from ..rewriting import has_own_module
from ..weights import as_kernel, transposed
from .windows import blank_convolution

_MODULES = {"simple": nn.RNN, "lstm": nn.LSTM, "gru": nn.GRU}
_LOOPS = {"simple": cells.Simple, "lstm": cells.Lstm, "gru": cells.Gru, "gru_reset_first": cells.ResetFirstGru}


def _with_update_gate_first(*tensors: Tensor) -> list[Tensor]:
    """nn.GRU has the reset gate first."""
    return [tensor.chunk(3)[gate].t() for tensor in tensors for gate in (1, 0, 2)]


def _bind_direction(builder: Builder, module: Any, weights: Sequence[int], suffix: str) -> None:
    kernel, recurrent_kernel, *bias = weights
    is_gru = isinstance(module, nn.GRU)
    pieces = _with_update_gate_first if is_gru else transposed
    builder.weights.bind(kernel, module, f"weight_ih_{suffix}", pieces=pieces)
    builder.weights.bind(recurrent_kernel, module, f"weight_hh_{suffix}", pieces=pieces)
    if bias and is_gru:
        builder.weights.bind(bias[0], module, f"bias_ih_{suffix}", f"bias_hh_{suffix}", pieces=pieces)
    elif bias:  # two biases would take two steps of the optimizer
        builder.weights.bind(bias[0], module, f"bias_ih_{suffix}")
        getattr(module, f"bias_hh_{suffix}").requires_grad_(False).zero_()


def _own_module(builder: Builder, node: Node) -> Value:
    op, (x, *weights) = node.op, node.inputs
    suffixes = ["l0", "l0_reverse"] if node.name == "bidirectional" else ["l0"]
    count = len(weights) // len(suffixes)
    features, units = builder.graph.shape(x)[-1], builder.graph.shape(weights[1])[0]
    options = {"bias": count == 3, "batch_first": True, "bidirectional": len(suffixes) == 2}
    nonlinearity = {"nonlinearity": op["activation"]} if op["cell"] == "simple" else {}
    module = builder.blank(_MODULES[op["cell"]], features, units, **options, **nonlinearity)
    for number, suffix in enumerate(suffixes):
        _bind_direction(builder, module, weights[number * count : (number + 1) * count], suffix)

    steps = builder.operand(x)
    results = builder.call(module, builder.call(torch.flip, steps, [1]) if op.get("reverse") else steps)
    if op.get("return_sequences"):
        outputs = builder.item(results, 0)
        return Value(builder.call(torch.flip, outputs, [1]) if op.get("reverse") and op.get("keeps_order") else outputs)
    states = builder.item(builder.item(results, 1), 0) if op["cell"] == "lstm" else builder.item(results, 1)
    if len(suffixes) == 1:
        return Value(builder.item(states, 0))
    return Value(builder.call(torch.cat, [builder.item(states, 0), builder.item(states, 1)], 1))


def _recurrent(builder: Builder, node: Node) -> Value:
    if has_own_module(node.op):
        return _own_module(builder, node)
    builder.is_composed = True
    cell, (x, kernel, recurrent_kernel, *bias) = node.op["cell"], node.inputs
    (features, sums), units = builder.graph.shape(kernel), builder.graph.shape(recurrent_kernel)[0]
    widths = {"recurrent": 2 * units, "candidate": units} if cell == "gru_reset_first" else {"recurrent": sums}
    parts = {
        name: builder.blank(nn.Linear, units, width, bool(bias) and cell == "gru") for name, width in widths.items()
    }
    module = _LOOPS[cell](node.op, units, input=builder.blank(nn.Linear, features, sums, bool(bias)), **parts)
    builder.weights.bind(kernel, module, "input.weight", pieces=transposed)
    builder.weights.bind(recurrent_kernel, module, *(f"{name}.weight" for name in parts), pieces=transposed)
    if bias:
        names = ["input.bias", "recurrent.bias"] if cell == "gru" else ["input.bias"]
        builder.weights.bind(bias[0], module, *names, pieces=transposed)
    return Value(builder.call(module, builder.operand(x)))


def _convolutional_lstm(builder: Builder, node: Node) -> Value:
    builder.is_composed = True
    sizes, filters = node.along_window("size"), builder.graph.shape(node.output)[-1]
    recurrent = blank_convolution(builder, "Conv", len(sizes), filters, 4 * filters, sizes, padding="same", bias=False)
    module = cells.Lstm(node.op, filters, input=nn.Identity(), recurrent=recurrent)
    builder.weights.bind(node.inputs[1], module, "recurrent.weight", pieces=as_kernel)
    layout = Layout(len(builder.graph.shape(node.inputs[0])) - 3)
    return Value(builder.call(module, builder.operand(node.inputs[0], layout)), layout)


OPS: dict[str, Emit] = {
    "recurrent": _recurrent,
    "bidirectional": _own_module,
    "convolutional LSTM": _convolutional_lstm,
}
