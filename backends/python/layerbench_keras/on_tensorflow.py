"""TensorFlow: `tf.function` by itself, with XLA and with auto-clustering, and direct calls."""

import functools
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import tensorflow as tf
from layerbench_worker.framework import Licence, Profiled, Program, Tensor, untold
from layerbench_worker.protocol import Json, unsupported
from layerbench_worker.system import Settings
from tensorflow.python.eager import context
from tensorflow.python.framework.test_util import IsMklEnabled
from tensorflow.tsl.profiler.protobuf.xplane_pb2 import XSpace

from .framework import Gradients, KerasFramework, Subject
from .trace_ops import TraceEvent
from .trace_profile import Tracer, profile_of


def _collected_clusters() -> int:
    graphs = [graph for each in context.export_run_metadata().function_graphs for graph in each.partition_graphs]
    context.disable_graph_collection()
    return sum(node.op == "_XlaRun" for graph in graphs for node in graph.node)


def _licence_of(compiled: Any, inputs: Sequence[Any]) -> Licence | None:
    graph = compiled.get_concrete_function(*inputs).graph.as_graph_def()
    nodes = [*graph.node, *(node for function in graph.library.function for node in function.node_def)]
    halves = (tf.float16.as_datatype_enum, tf.bfloat16.as_datatype_enum)
    if any(attribute.type in halves for node in nodes for attribute in node.attr.values()):
        return Licence.HALF
    return Licence.RANDOM if any("Random" in node.op or "TruncatedNormal" in node.op for node in nodes) else None


def _events_in(file: Path) -> Iterator[TraceEvent]:
    """Of an event's stats, only the keys are needed."""
    for plane in XSpace.FromString(file.read_bytes()).planes:
        for origin, event in ((line.timestamp_ns, each) for line in plane.lines for each in line.events):
            start = origin + event.offset_ps / 1000
            stats = dict.fromkeys(plane.stat_metadata[each.metadata_id].name for each in event.stats)
            yield TraceEvent(
                plane.event_metadata[event.metadata_id].name, start, start + event.duration_ps / 1000, stats
            )


class TensorFlow(KerasFramework):
    modes = ("graph", "eager", "fused", "autocluster")

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        tf.config.threading.set_intra_op_parallelism_threads(settings.threads)
        tf.config.threading.set_inter_op_parallelism_threads(settings.threads)
        # Without it XLA asks for the highest precision, which in a half type only keeps it from its faster products.
        tf.config.experimental.enable_tensor_float_32_execution(settings.data_type != "f32")
        if settings.device and settings.mode in self.modes:  # so that no case's first call pays for starting up
            self.function(lambda x: tf.sin(x) + 1, [tf.ones(64)]).call()
            self.forget()

    def describe(self) -> Json:
        gpus = [tf.config.experimental.get_device_details(each) for each in tf.config.list_physical_devices("GPU")]
        return {
            "version": tf.__version__,
            "gpus": [each.get("device_name", "") for each in gpus],
            "properties": {"onednn": "on" if IsMklEnabled() else "off"},
        }

    def forward(self, subject: Subject, inputs: Sequence[Tensor]) -> Program:
        return self.function(subject.apply, inputs)

    def backward(self, subject: Subject, inputs: Sequence[Tensor], gradients: Gradients) -> Program:
        def step(upstream: Tensor, *tensors: Tensor) -> list[Tensor]:
            sources = [tensors[index] for index in gradients.wanted_inputs]
            with tf.GradientTape() as tape:
                tape.watch(sources)
                output = subject.apply(*tensors)
            sources += [variable.value for variable in subject.trainable]
            found = tape.gradient(output, sources, upstream, unconnected_gradients="zero")
            # What is not returned is not computed, and an embedding's gradient is sparse until it is converted.
            dense = [tf.convert_to_tensor(each) for each in found]
            if gradients.optimizer:
                gradients.optimizer.apply(dense, subject.trainable)
            return [*tf.nest.flatten(output), *dense]

        run = self._in_mode(step)
        program = self._program(run, lambda: run(gradients.upstream, *inputs), ", with GradientTape")
        program.plan = lambda: self._plan_of(run, [gradients.upstream, *inputs])
        return program

    def function(self, function: Callable[..., Any], inputs: Sequence[Any]) -> Program:
        run = self._in_mode(function)
        program = self._program(run, functools.partial(run, *inputs))
        program.plan = lambda: self._plan_of(run, inputs)
        if self.settings.mode != "eager":
            program.licence = lambda: _licence_of(run, inputs)
        return program

    def profile(self, job: Profiled, calls: int) -> Json:
        if self.settings.is_on_gpu:
            return untold("TensorFlow is profiled only on the CPU.")
        profiler = tf.profiler.experimental
        tracer = Tracer(profiler.Profile, profiler.Trace, _events_in, numbers_scopes=True)
        return profile_of(tracer, job, calls, self.settings.mode)

    def synchronize(self, last: Any) -> None:
        if self.settings.is_on_gpu or not tf.config.experimental.get_synchronous_execution():
            tf.test.experimental.sync_devices()

    def is_on_host(self, tensor: Tensor) -> bool:
        return "CPU" in getattr(tensor, "device", "")

    def without_host_copy(self, tensor: Tensor) -> Tensor:
        return tf.identity(tensor)

    def can_use_cudnn_cells(self) -> bool:
        return not (self.settings.is_on_gpu and self.settings.mode == "fused")  # XLA cannot compile them

    def forget(self) -> None:
        context.disable_graph_collection()  # and a tf.function takes what it compiled with it

    def _plan_of(self, run: Any, arguments: Sequence[Any]) -> str:
        if self.settings.mode == "fused":
            return str(run.experimental_get_compiler_ir(*arguments)(stage="optimized_hlo"))
        traced = tf.function(run) if self.settings.mode == "eager" else run
        return str(traced.get_concrete_function(*arguments).graph.as_graph_def())

    def _in_mode(self, function: Callable[..., Any]) -> Any:
        # The global switch, set_jit("autoclustering"), compiles nothing on a CPU.
        def clustered(*tensors: Tensor) -> Any:
            with tf.xla.experimental.jit_scope():
                return function(*tensors)

        mode = self.settings.mode
        if mode == "eager":
            return function
        return tf.function(clustered if mode == "autocluster" else function, jit_compile=mode == "fused")

    def _program(self, run: Any, call: Callable[[], Any], suffix: str = "") -> Program:
        def implementation() -> str:
            if self.settings.mode != "autocluster":
                return f"tf.function{', XLA' if self.settings.mode == 'fused' else ''}{suffix}"
            if clusters := _collected_clusters():
                return f"tf.function, {clusters} XLA cluster{'' if clusters == 1 else 's'}{suffix}"
            raise unsupported("Auto-clustering found nothing to compile, and would run it as a plain graph.")

        if self.settings.mode == "eager":
            return Program(call, lambda: f"direct call{suffix}")
        if self.settings.mode == "autocluster":
            context.enable_graph_collection()  # only a first call shows the graph that it has optimised
        return Program(call, implementation, run.experimental_get_tracing_count)


open_framework = TensorFlow
