"""A layer or a model that is built from its op graph."""

import contextlib
import functools
import itertools
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from time import perf_counter_ns
from typing import Any
from unittest import mock

import torch
from layerbench_worker.case_job import CaseJob
from layerbench_worker.framework import Mark, Profiled, Program, Tensor
from layerbench_worker.protocol import Json, failure_from, summary_of, unsupported
from layerbench_worker.quantization import quantized
from layerbench_worker.seeded import Array, Stream, seeded_tensor
from layerbench_worker.torch_framework import first_graph_break

from .graph import Graph
from .naming import TOP_LEVEL, marked_forward
from .network import Network
from .ops import language
from .optimizer import Optimizer
from .runtime import PyTorch
from .tensors import load_npy, save_npy


def _array_of(tensor: Tensor) -> Array:
    return tensor.to("cpu", torch.float32)


def _rotary_factors(table: Json, tokens: int, size: int) -> Array:
    frequencies = float(table["base"]) ** (-torch.arange(0, size, 2, dtype=torch.float64) / size)
    angles = torch.outer(table["first_position"] + torch.arange(tokens, dtype=torch.float64), frequencies)
    halves = [-angles.sin(), angles.sin()] if table.get("holds_sines") else [angles.cos()] * 2
    return torch.cat(halves, -1).float()


def _constant(graph: Graph, tensor: int) -> Array:
    description = graph.description(tensor)
    if table := graph.tensors[tensor].get("rotary"):
        return _rotary_factors(table, description["shape"][0], description["shape"][-1])
    if not graph.tensors[tensor].get("is_by_diagonal"):
        return seeded_tensor(torch, description, Stream.WEIGHT)
    return torch.tensor(description["fixed"]).unfold(0, description["shape"][1], 1).flip(0)


class GraphJob(CaseJob):
    arrays = torch
    framework: PyTorch

    def __init__(self, framework: PyTorch, request: Json, has_given_draws: bool = False) -> None:
        graph = self._graph = Graph(request["graph"])
        groups = {"inputs": graph.inputs, "weights": graph.weights, "outputs": graph.outputs}
        super().__init__(framework, request | {key: list(map(graph.description, ids)) for key, ids in groups.items()})
        self._is_forward = request["pass"] == "forward"
        self._has_given_draws = has_given_draws
        self._optimizer: Optimizer | None = None
        self._upstream: list[Tensor] = []
        #: PyTorch's dropout cannot be given its draws, so a check runs the same network with other code for them.
        self._copy: GraphJob | None = None
        #: The calls take these in turn with the first network, so that its weights come from memory.
        self._others: list[Network] = []

    def prepare(self) -> Json:
        """Only legal graphs arrive, so an exception here is a limit of PyTorch."""
        self._require_support()
        # A probe is prepared beside a model, whose graph breaks are not its own.
        must_compile_whole = not self._request["graph"].get("is_model") and not first_graph_break()
        try:
            start = perf_counter_ns()
            network = self._network = Network(self._graph, self.framework, not self._is_forward, self._has_given_draws)
            if self._training:
                self._optimizer = Optimizer(self._training, network.weights.trainable())
            setup_ns = perf_counter_ns() - start
            for _ in range(1, self._request.get("copies", 1) if self._is_forward else 1):
                self._others.append(Network(Graph(self._request["graph"]), self.framework, False))
            self._load_weights()
            program = self._program()
            program.plan = network.text
            self.framework.synchronize(None)
            prepared = self.first_call(program, setup_ns)
            for _ in self._others:
                self.call()
        except Exception as error:
            raise failure_from(error, "unsupported", "unsupported", summary_of(error)) from error
        if must_compile_whole and (reason := first_graph_break()):
            raise unsupported(f"torch.compile would run it eagerly. {reason}")
        if network.quantized_math:
            prepared["quantized_math"] = network.quantized_math
        return prepared | {"origin": "composed" if network.is_composed else "library"}

    def check(self, request: Json) -> Json:
        if "probe" not in request:
            return super().check(request)
        probe = GraphJob(self.framework, request["probe"])
        probe.prepare()
        return CaseJob.check(probe, request)

    def measure(self, request: Json, before_sample: Callable[[], None]) -> Json:
        self._copy = None
        return super().measure(request, before_sample)

    def profile(self, calls: int, before_call: Callable[[], None]) -> Json:
        @functools.cache
        def marked_call(mark: Mark) -> Callable[[], Any]:
            run: Any = marked_forward(self._network.module, mark)
            if self._others:
                return lambda: run.__func__(next(self._turns), *self._inputs)
            return self._call_of(run)

        def marking(mark: Mark) -> contextlib.AbstractContextManager[Any]:
            return mock.patch.object(self.program, "call", marked_call(mark))

        names = {node.owner for node in self._graph.nodes}
        top_name = names.pop() if len(names) == 1 else ""
        time_calls = functools.partial(self.time_calls, before_call)
        job = Profiled(self.program, time_calls, marking, top_name or TOP_LEVEL, trains=bool(self._optimizer))
        return self.framework.profile(job, calls)

    def _require_support(self) -> None:
        if omission := self._request["graph"].get("omission"):
            raise unsupported(omission)
        if self.framework.settings.mode == "fused" and any(node.op["name"] == "transfer" for node in self._graph.nodes):
            raise unsupported("torch.compile would leave out a copy within one device, and cannot speed up any other.")
        if not self._is_forward and any(node.name in language.OPS for node in self._graph.nodes):
            raise unsupported("Quantised weights and a key-value cache are for inference, so it has no backward pass.")
        if self._training and not any(map(self._graph.is_differentiable, self._graph.weights)):
            raise unsupported("It has no weights to train.")
        if self._training and self.framework.dtype != torch.float32:
            raise unsupported("Training in a half type would need a copy of the weights in f32.")
        if not self._is_forward and not any(map(self._graph.is_differentiable, self._graph.outputs)):
            raise unsupported("Its weights are frozen and its inputs are ids, so it has no gradients.")

    def _load_weights(self) -> None:
        everyones = [network.weights for network in (self._network, *self._others)]
        for number, weight in enumerate(self._graph.weights):
            given = self._given(self._request["weights"][number], Stream.WEIGHT, number)
            if weight in everyones[0].quantized:
                given = quantized(torch, given, everyones[0].quantized[weight][0])
            for weights in everyones:
                weights.load(weight, given)
        for constant in self._graph.constants:
            given = _constant(self._graph, constant)
            for weights in everyones:
                weights.load(constant, given)

    def _program(self) -> Program:
        graph, network = self._graph, self._network
        inputs = self._inputs = [
            network.handed_over(tensor, self._given(self._request["inputs"][number], Stream.INPUT, number))
            for number, tensor in enumerate(graph.inputs)
        ]
        names = f": {', '.join(network.names)}"
        if self._others or any(node.name == "cached attention" for node in graph.nodes):
            return self._rotation(inputs, names)
        if self._is_forward:
            return self.framework.inference(network.entry(), inputs, names)

        self._upstream = self._upstream_for(None)
        step, optimizer = self._call_of(self.framework.in_mode(network.entry())), self._optimizer
        return self.framework.program_of(
            step, f"{names}, with autograd" + (f" and {optimizer.title}" if optimizer else "")
        )

    def _rotation(self, inputs: list[Tensor], names: str) -> Program:
        """Weights and caches are arguments: frozen into compiled code, they could be neither swapped nor written."""
        self._turns: Iterator[Any] = itertools.cycle([each.parts() for each in (self._network, *self._others)])
        run = self.framework.in_mode(type(self._network.module).forward)
        self.framework.freeze_weights(False)
        program = self.framework.program_of(lambda: run(next(self._turns), *inputs), names)
        program.scope = torch.inference_mode
        return program

    def _call_of(self, run: Callable[..., Any]) -> Callable[[], Any]:
        """This pass, with `run` for the network."""
        inputs, upstream, optimizer = self._inputs, self._upstream, self._optimizer
        if self._is_forward:
            return functools.partial(run, *inputs)
        given = zip(self._graph.inputs, inputs, strict=True)
        leaves = [each.requires_grad_() for tensor, each in given if self._graph.is_differentiable(tensor)]
        leaves += self._network.weights.trainable()
        has_several = len(upstream) > 1

        def step() -> Any:
            for leaf in leaves:
                leaf.grad = None
            outputs = run(*inputs)
            if has_several:  # one that comes of frozen layers alone has no gradient
                pairs = [pair for pair in zip(outputs, upstream, strict=True) if pair[0].requires_grad]
                torch.autograd.backward(*zip(*pairs, strict=True))
            else:
                outputs.backward(upstream[0])
            if optimizer:
                optimizer.step()
            return outputs

        return step

    def _upstream_for(self, scope: Json | None) -> list[Tensor]:
        outputs = enumerate(self._graph.outputs)
        return [self._network.handed_over(tensor, self._given_upstream(number, scope)) for number, tensor in outputs]

    def _sketches(self, request: Json) -> list[Json]:
        if self._has_given_draws or request.get("own_draws") or "drawing_steps" not in self._request["graph"]:
            return super()._sketches(request)
        if not self._copy:
            copy = GraphJob(self.framework, self._request, has_given_draws=True)
            copy.prepare()
            self._copy = copy
        return self._copy._sketches(request)

    def _results(self) -> Iterable[Array]:
        return map(_array_of, self._results_of(self.call()))

    def _results_of(self, outputs: Any) -> Iterator[Tensor]:
        graph, network = self._graph, self._network
        yield from map(network.handed_back, graph.outputs, outputs if len(graph.outputs) > 1 else [outputs])
        if self._is_forward:
            return
        for tensor, given in zip(graph.inputs, self._inputs, strict=True):
            if graph.is_differentiable(tensor):
                yield network.handed_back(tensor, given.grad)
        yield from map(network.weights.gradient, filter(graph.is_differentiable, graph.weights))

    def _scoped_results(self, scope: Json) -> Iterable[Array]:
        if self._is_forward:
            return self._results()
        if self._optimizer:
            self._load_weights()
            self._optimizer.restart()
        whole = list(self._upstream)
        self._upstream[:] = self._upstream_for(scope)
        for _ in range(scope.get("steps", 1)):
            results = self._results()
        self._upstream[:] = whole
        return results

    def _trained_weights(self) -> Iterable[Array]:
        trainable = filter(self._graph.is_differentiable, self._graph.weights)
        return (_array_of(self._network.weights.value(weight)) for weight in trainable)

    def _read(self, file: Path) -> Array:
        return load_npy(file)

    def _write(self, file: Path, array: Array) -> None:
        save_npy(file, array)
