"""Writes a graph down as straight-line PyTorch code, and carries each tensor's layout from op to op."""

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch
from layerbench_worker.framework import Tensor
from torch import nn

from .graph import Graph, Node, Shape
from .layout import PLAIN, Layout
from .runtime import PyTorch
from .weights import Weights

#: A node of torch.fx, which stands for a variable in the code.
Variable = Any


class Value(NamedTuple):
    """What an op gives."""

    variable: Variable
    layout: Layout = PLAIN
    #: In the graph's order of axes, if it is not the shape of the op's output. A reshape waits until it is needed.
    shape: Shape | None = None
    #: Whether it has memory of its own, which no gradient needs, so that its reader may work in place.
    is_fresh: bool = False


class Builder:
    def __init__(self, graph: Graph, framework: PyTorch, is_training: bool, has_given_draws: bool) -> None:
        self.graph = graph
        self.weights = Weights(graph)
        self.device, self.dtype = framework.device, framework.dtype
        self.is_compiled = framework.settings.mode == "fused"
        self.is_training = is_training
        self.has_given_draws = has_given_draws
        #: Whether an op has taken several of PyTorch's kernels.
        self.is_composed = False
        #: How its quantised products multiply, as the reply to `prepare` says it.
        self.quantized_math = ""
        #: Of the modules and functions that do work.
        self.names: dict[str, None] = {}
        self.root = nn.Module()
        self.code = torch.fx.Graph()
        self._arguments = {tensor: self.code.placeholder(f"input_{n}") for n, tensor in enumerate(graph.inputs)}
        self._values: dict[int, Value] = {}

    def define(self, tensor: int, value: Value) -> None:
        self._values[tensor] = value._replace(shape=self.graph.shape(tensor)) if value.shape is None else value

    def layout_of(self, tensor: int) -> Layout:
        """The one that it can be had in without a permutation."""
        value = self._values.get(self.graph.source(tensor))
        return value.layout if value and value.layout.suits_both(value.shape or (), self.graph.shape(tensor)) else PLAIN

    def spatial_layout(self, tensor: int) -> Layout:
        """With the channels right after the batch, for an op that takes both kinds of memory."""
        layout, spatial_axes = self.layout_of(tensor), len(self.graph.shape(tensor)) - 2
        return layout if layout.spatial_axes == spatial_axes else Layout(spatial_axes)

    def common_layout(self, node: Node) -> Layout:
        """That of the largest operand which has a layout."""
        rank = len(self.graph.shape(node.output))
        deciding = [
            each for each in node.inputs if len(self.graph.shape(each)) == rank and self.layout_of(each) != PLAIN
        ]
        return self.layout_of(max(deciding, key=lambda each: math.prod(self.graph.shape(each)))) if deciding else PLAIN

    def may_overwrite(self, tensor: int) -> bool:
        value = self._values.get(tensor)
        return bool(
            value and value.is_fresh and value.shape == self.graph.shape(tensor) and self.graph.sole_reader(tensor)
        )

    def operand(self, tensor: int, layout: Layout = PLAIN, shape: Sequence[int] | None = None) -> Variable:
        """The tensor, reshaped to `shape` in the graph's order of axes, and then put into the layout."""
        wanted = self.graph.shape(tensor) if shape is None else tuple(shape)
        source = self.graph.source(tensor)
        if source not in self._values:
            self.define(source, self._given(source, layout, wanted))
        value = self._values[source]
        variable, own = value.variable, value.shape or ()
        if value.layout.swapped_sizes(own) == layout.swapped_sizes(wanted):
            return self._reshaped(variable, value.layout.ordered(own), layout.ordered(wanted))
        if value.layout.spatial_axes:
            variable = self.view("movedim", variable, value.layout.channel_axis, -1)
        variable = self._reshaped(variable, value.layout.with_row(own), layout.with_row(wanted))
        return self.view("movedim", variable, -1, layout.channel_axis) if layout.spatial_axes else variable

    def broadcast(self, tensor: int, layout: Layout, rank: int) -> Variable:
        shape = self.graph.shape(tensor)
        return self.operand(tensor, layout, (1,) * (rank - len(shape)) + shape if layout.spatial_axes else shape)

    def dense_if_given_out(self, node: Node, view: Variable) -> Variable:
        """Inside a model, the next op reads a view as it is. As an output, it would leave the work to the caller."""
        return self.method("contiguous", view) if self.graph.is_given_out(node.output) else view

    def blank(self, kind: Any, *arguments: Any, **options: Any) -> Any:
        """A module in this pass's mode. Its weights are not initialised, which would take longer than all else."""
        module = kind(*arguments, **options, device="meta", dtype=self.dtype)
        return module.to_empty(device=self.device).train(self.is_training)

    def constant(self, tensor: Tensor) -> Variable:
        name = f"constant_{len(self.code.nodes)}"
        self.root.register_buffer(name, tensor.to(self.device))
        return self.code.get_attr(name)

    def call(self, callee: Any, *arguments: Any, **options: Any) -> Variable:
        """Of a module or a function."""
        if not isinstance(callee, nn.Module):
            prefix = "torch" if getattr(torch, callee.__name__, None) is callee else "F"
            self.names[f"{prefix}.{callee.__name__}"] = None
            return self.code.call_function(callee, arguments, options)
        kind = type(callee).__name__
        self.names[f"nn.{kind}" if hasattr(nn, kind) else str(callee.title)] = None
        name = f"{kind.lower()}_{len(self.code.nodes)}"
        self.root.add_module(name, callee)
        return self.code.call_module(name, arguments, options)

    def method(self, name: str, *arguments: Any, **options: Any) -> Variable:
        self.names[f"Tensor.{name}"] = None
        return self.code.call_method(name, arguments, options)

    def view(self, method: str, *arguments: Any) -> Variable:
        return self.code.call_method(method, arguments)

    def item(self, sequence: Variable, index: int) -> Variable:
        return self.code.call_function(operator.getitem, (sequence, index))

    def _reshaped(self, variable: Variable, own: Shape, wanted: Shape) -> Variable:
        return variable if own == wanted else self.view("reshape", variable, wanted)

    def _given(self, tensor: int, layout: Layout, shape: Shape) -> Value:
        """An input or a weight gets the layout that its first reader wants, off the clock."""
        if tensor in self._arguments:
            return Value(
                self._arguments[tensor], layout if layout.suits_both(self.graph.shape(tensor), shape) else PLAIN
            )
        name = f"weight_{tensor}"
        dtype = torch.int32 if self.graph.tensors[tensor]["dtype"] == "i32" else self.dtype
        empty = layout.arranged(torch.empty(shape or (1,), device=self.device, dtype=dtype))
        self.root.register_parameter(name, nn.Parameter(empty, requires_grad=False))
        self.weights.bind(tensor, self.root, name, pieces=lambda each: [layout.restored(each)])
        return Value(self.code.get_attr(name), layout, shape or (1,))


#: Writes one node's code.
Emit = Callable[[Builder, Node], Value]
