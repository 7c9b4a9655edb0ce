"""A case's graph as a torch.nn module, with what is needed to feed it and to read its results."""

import itertools
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import torch
from layerbench_worker.framework import Tensor
from layerbench_worker.protocol import unsupported

from .builder import Builder
from .graph import Graph
from .naming import OWNER
from .ops import elementwise, language, movement, norms, products, random, recurrent, windows
from .rewriting import rewrite
from .runtime import PyTorch

_FAMILIES = (elementwise, language, movement, norms, products, random, recurrent, windows)
_OPS = {name: emit for family in _FAMILIES for name, emit in family.OPS.items()}


class Network:
    """It gives a tensor, or a tuple if it has several outputs. Its weights have yet to be loaded."""

    def __init__(self, graph: Graph, framework: PyTorch, is_training: bool, has_given_draws: bool = False) -> None:
        rewrite(graph)
        builder = Builder(graph, framework, is_training, has_given_draws)
        for node in graph.nodes:
            if node.name == "reshape":  # its readers ask for the shape that they need
                continue
            if node.name not in _OPS:
                raise unsupported(f"It has no PyTorch code for the op '{node.name}'.")
            builder.define(node.output, _OPS[node.name](builder, node))
            for written in itertools.takewhile(lambda each: OWNER not in each.meta, reversed(builder.code.nodes)):
                written.meta[OWNER] = node.owner
        outputs = tuple(builder.operand(each, builder.layout_of(each)) for each in graph.outputs)
        builder.code.output(outputs if len(outputs) > 1 else outputs[0])

        self.module = torch.fx.GraphModule(builder.root, builder.code, "Network")
        self.weights = builder.weights
        self.names = list(builder.names) or ["a view"]
        self.is_composed = builder.is_composed
        self.quantized_math = builder.quantized_math
        self._graph, self._framework = graph, framework
        self._layouts = {each: builder.layout_of(each) for each in (*graph.inputs, *graph.outputs)}

    def entry(self) -> Callable[..., Any]:
        """What a script would call. One layer is called by itself, since a module around it costs a microsecond."""
        *arguments, last, output = self.module.graph.nodes
        is_one_layer = last.op == "call_module" and list(last.args) == arguments and output.args == (last,)
        if is_one_layer and all(each.op == "placeholder" for each in arguments):
            return self.module.get_submodule(last.target)  # type: ignore[no-any-return]
        return self.module.forward  # type: ignore[no-any-return]

    def parts(self) -> SimpleNamespace:
        """What the module's code reads of `self`. With those of a copy, one compiled function serves all copies."""
        module = self.module
        named = (module.named_children(), module.named_parameters(recurse=False), module.named_buffers(recurse=False))
        return SimpleNamespace(**dict(itertools.chain(*named)))

    def handed_over(self, tensor: int, array: Tensor) -> Tensor:
        """An input, or an output's upstream gradient, with the device, type and layout that the code has for it."""
        producer, readers = self._graph.producer(tensor), self._graph.readers(tensor)
        is_on_host = (
            producer.op.get("to_host") if producer else any(each.op == {"name": "transfer"} for each in readers)
        )
        dtype = self._framework.dtype if array.is_floating_point() else array.dtype
        return self._layouts[tensor].arranged(array.to("cpu" if is_on_host else self._framework.device, dtype))

    def handed_back(self, tensor: int, result: Tensor) -> Tensor:
        """An output, or an input's gradient, with its axes in the graph's order."""
        return self._layouts[tensor].restored(result.detach())

    def text(self) -> str:
        modules = [f"self.{name} = {module}" for name, module in self.module.named_children()]
        return "\n".join([*modules, "", self.module.code.strip(), ""])
