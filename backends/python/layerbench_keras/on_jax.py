"""JAX: `jax.jit`, and direct calls."""

import contextlib
import functools
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import jax
import jaxlib
import keras
import numpy as np
from jax.experimental.compilation_cache import compilation_cache
from layerbench_worker.framework import Licence, Profiled, Program, Tensor, untold
from layerbench_worker.protocol import Json, unsupported
from layerbench_worker.system import Settings

from .framework import Gradients, KerasFramework, Subject, is_generator
from .jax_doubles import doubles
from .trace_ops import TraceEvent
from .trace_profile import Tracer, profile_of

Run = Callable[..., Any]
Call = Callable[[], Any]


# jax.block_until_ready takes a quarter as long as a small layer, so what is known of the result is made use of.
def _finishing_array(run: Run, arguments: tuple[Any, ...]) -> Call:
    return lambda: run(*arguments).block_until_ready()


def _finishing_arrays(run: Run, arguments: tuple[Any, ...]) -> Call:
    return lambda: [array.block_until_ready() for array in run(*arguments)]


def _finishing_anything(run: Run, arguments: tuple[Any, ...]) -> Call:
    def call() -> Any:
        result = run(*arguments)
        return result.block_until_ready() if hasattr(result, "block_until_ready") else jax.block_until_ready(result)

    return call


def _plan_of(run: Any, arguments: Sequence[Any]) -> str:
    if hasattr(run, "lower"):
        return str(run.lower(*arguments).compile().as_text())
    with keras.StatelessScope():  # or tracing would leave tracers in the variables that it assigns
        return str(jax.make_jaxpr(run)(*arguments))


def _recording(folder: str) -> Any:
    options = jax.profiler.ProfileOptions()
    options.python_tracer_level = 0
    return jax.profiler.trace(folder, profiler_options=options)


def _events_in(file: Path) -> Iterator[TraceEvent]:
    for plane in jax.profiler.ProfileData.from_file(str(file)).planes:
        for event in (event for line in plane.lines for event in line.events):
            yield TraceEvent(event.name, event.start_ns, event.start_ns + event.duration_ns, dict(event.stats))


class Jax(KerasFramework):
    modes = ("fused", "eager")

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._lowerings = 0
        jax.monitoring.register_event_duration_secs_listener(self._count)
        # That keeps TF32 out of single precision. In a half type it would only keep XLA from its faster products.
        if settings.is_on_gpu and settings.data_type == "f32":
            jax.config.update("jax_default_matmul_precision", "highest")
        jax.config.update("jax_compilation_cache_dir", None)  # the user's own would hide compiling from first calls
        jax.config.update("jax_persistent_cache_min_compile_time_secs", 0)
        jax.config.update("jax_persistent_cache_min_entry_size_bytes", -1)
        if settings.device:  # so that no case's first call pays for starting the compiler
            jax.jit(lambda x: x + 1)(np.float32(0)).block_until_ready()

    def describe(self) -> Json:
        gpus = [device.device_kind for device in jax.devices() if device.platform == "gpu"]
        return {"version": jax.__version__, "gpus": gpus, "properties": {"jaxlib": jaxlib.__version__}}

    def can_use_cudnn_cells(self) -> bool:
        return self.settings.data_type in ("f32", "tf32")  # JAX's call of cuDNN knows no half types

    def forward(self, subject: Subject, inputs: Sequence[Tensor]) -> Program:
        finishing = _finishing_arrays if subject.has_several_outputs else _finishing_array
        if self.settings.mode == "eager":
            return self._program(subject.apply, inputs, finishing)
        # Weights are arguments, as in Keras's own predict step. As constants, they would be folded.
        variables = [*subject.trainable, *subject.non_trainable]

        def run(*values: Tensor) -> Tensor:
            with keras.StatelessScope(state_mapping=list(zip(variables, values, strict=False))):
                return subject.apply(*values[len(variables) :])

        def run_with_state(*values: Tensor) -> tuple[Tensor, ...]:
            with keras.StatelessScope(state_mapping=list(zip(variables, values, strict=False))) as scope:
                output = subject.apply(*values[len(variables) :])
            return output, *(scope.get_current_value(variable) for variable in subject.non_trainable)

        values = [*(variable.value for variable in variables), *inputs]
        if not subject.is_random:
            return self._program(subject.compiled.setdefault("forward", jax.jit(run)), values, finishing)
        compiled = jax.jit(run_with_state)

        def draw() -> Tensor:
            output, *values[len(subject.trainable) : len(variables)] = compiled(*values)
            return output

        program = self._program(draw, [], _finishing_array)
        program.plan = functools.partial(_plan_of, compiled, values)
        return program

    def backward(self, subject: Subject, inputs: Sequence[Tensor], gradients: Gradients) -> Program:
        variables = [*subject.trainable, *subject.non_trainable, *subject.frozen]
        values = [*inputs, *(variable.value for variable in variables)]
        wanted = [*gradients.wanted_inputs, *range(len(inputs), len(inputs) + len(subject.trainable))]

        def step(upstream: Tensor, *given: Tensor) -> tuple[Tensor, ...]:
            def run(*sources: Tensor) -> tuple[Tensor, list[Tensor]]:
                merged = list((dict(enumerate(given)) | dict(zip(wanted, sources, strict=True))).values())
                state = list(zip(variables, merged[len(inputs) :], strict=True))
                with keras.StatelessScope(state_mapping=state) as scope:
                    output = subject.apply(*merged[: len(inputs)])
                return output, [scope.get_current_value(variable) for variable in subject.non_trainable]

            output, pull_back, new_state = jax.vjp(run, *(given[index] for index in wanted), has_aux=True)
            # What is not returned is not computed.
            return *jax.tree.leaves(output), *pull_back(upstream), *new_state

        if gradients.optimizer:
            return self._training(subject, inputs, gradients, step)
        in_mode = step if self.settings.mode == "eager" else jax.jit(step)

        changing = slice(len(inputs) + len(subject.trainable), len(values) - len(subject.frozen))

        def draw() -> Any:
            results = in_mode(gradients.upstream, *values)
            values[changing] = results[len(results) - len(subject.non_trainable) :]
            return results

        call = draw if subject.is_random else lambda: in_mode(gradients.upstream, *values)
        program = self._program(call, [], _finishing_arrays, " of jax.vjp")
        program.plan = lambda: _plan_of(in_mode, [gradients.upstream, *values])
        return program

    def _training(
        self, subject: Subject, inputs: Sequence[Tensor], gradients: Gradients, differentiate: Run
    ) -> Program:
        optimizer, first_gradient = gradients.optimizer, len(jax.tree.leaves(gradients.upstream))
        last_gradient = first_gradient + len(subject.trainable)
        fixed = (inputs, [variable.value for variable in subject.frozen])
        state: list[list[Tensor]] = [[], [variable.value for variable in subject.non_trainable], []]

        # The generators go on: with their first state, a call would repeat its draws.
        def reload() -> None:
            state[::2] = [[variable.value for variable in group] for group in (subject.trainable, optimizer.variables)]
            others = zip(subject.non_trainable, state[1], strict=True)
            state[1] = [value if is_generator(variable) else variable.value for variable, value in others]

        def step(upstream: Tensor, tensors: Any, frozen: Any, trainable: Any, others: Any, moments: Any) -> Any:
            results = differentiate(upstream, *tensors, *trainable, *others, *frozen)
            trainable, moments = optimizer.stateless_apply(moments, results[first_gradient:last_gradient], trainable)
            return results[:last_gradient], [trainable, list(results[last_gradient:]), moments]

        in_mode = step if self.settings.mode == "eager" else jax.jit(step)

        def call() -> Any:
            results, state[:] = in_mode(gradients.upstream, *fixed, *state)
            return *results, *state[0]

        reload()
        program = self._program(call, [], _finishing_arrays, " of jax.vjp")
        program.trained, program.reload = lambda: state[0], reload
        program.plan = lambda: _plan_of(in_mode, [gradients.upstream, *fixed, *state])
        return program

    def function(self, function: Callable[..., Any], inputs: Sequence[Any]) -> Program:
        if self.settings.mode == "eager":
            return self._program(function, inputs, _finishing_anything)

        # An assignment would leave a tracer in its variable, and spoil every later call.
        def stateless(*tensors: Tensor) -> Any:
            with keras.StatelessScope() as scope:
                result = function(*tensors)
            if scope.state_mapping:
                raise unsupported("It changes Keras variables, which jax.jit cannot. Use their layer's stateless_call.")
            return result

        program = self._program(jax.jit(stateless), inputs, _finishing_anything)
        program.licence = lambda: Licence.HALF if "f16[" in str(jax.make_jaxpr(stateless)(*inputs)) else None
        return program

    def profile(self, job: Profiled, calls: int) -> Json:
        if self.settings.is_on_gpu:
            return untold("JAX is profiled only on the CPU.")
        if not hasattr(jax.profiler, "ProfileData"):
            return untold("This version of JAX cannot read its own traces.")
        tracer = Tracer(_recording, jax.profiler.TraceAnnotation, _events_in, numbers_scopes=False)
        return profile_of(tracer, job, calls, self.settings.mode)

    def synchronize(self, last: Any) -> None:
        jax.block_until_ready(last)
        jax.effects_barrier()

    def is_on_host(self, tensor: Tensor) -> bool:
        return any(device.platform == "cpu" for array in jax.tree.leaves(tensor) for device in array.devices())

    def without_host_copy(self, tensor: Tensor) -> Tensor:
        return jax.make_array_from_single_device_arrays(tensor.shape, tensor.sharding, [tensor])

    def with_doubles(self) -> contextlib.AbstractContextManager[Any]:
        return doubles()

    def keep_compiled_code_in(self, folder: str) -> None:
        jax.config.update("jax_compilation_cache_dir", folder)
        compilation_cache.reset_cache()

    def forget(self) -> None:
        jax.clear_caches()

    def _program(
        self, run: Run, arguments: Sequence[Any], finishing: Callable[[Run, tuple[Any, ...]], Call], suffix: str = ""
    ) -> Program:
        # A GPU runs its queue in order, so waiting for the last call will do. Calls on the CPU may overlap.
        is_on_gpu = self.settings.is_on_gpu
        call = functools.partial(run, *arguments) if is_on_gpu else finishing(run, tuple(arguments))
        waits = not is_on_gpu and finishing is not _finishing_anything  # a function may have effects too
        plan = functools.partial(_plan_of, run, arguments)
        if self.settings.mode != "eager":
            return Program(call, lambda: f"jax.jit{suffix}", lambda: self._lowerings, waits, plan=plan)

        # A loop such as an LSTM's is compiled anew in each direct call, unless it runs step by step.
        def step_by_step() -> Any:
            with jax.disable_jit():
                return call()

        substitute = Program(
            step_by_step, lambda: f"direct call{suffix}, with jit disabled", lambda: self._lowerings, plan=plan
        )
        return Program(call, lambda: f"direct call{suffix}", lambda: self._lowerings, waits, substitute, plan=plan)

    def _count(self, event: str, *_: Any, **__: Any) -> None:
        self._lowerings += event.endswith("jaxpr_to_mlir_module_duration")


open_framework = Jax
